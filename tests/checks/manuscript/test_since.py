"""Records that were written by hand have no remembered sentence, so `--since` supplies it."""

import pytest

from tests.checks.manuscript.papers import backing, paper
from tests.server.client import connect
from tests.support import QUOTE

LEDGER = "evidence.ledger.jsonl"
ANCHOR = "grazing brings flowering forward"
OLD = f"In grey marshes, {ANCHOR} and alters the colour of the data set"
SINCE = ("--since", "HEAD")


def rewrite(repo, old, new):
    assert old in repo.read("paper.tex")
    repo.write("paper.tex", repo.read("paper.tex").replace(old, new))


@pytest.fixture
def backed(repo):
    paper(repo, f"Orchids are rare. {OLD} \\cite{{ash}}. Voles eat them.", backing(1, ANCHOR))
    repo.commit()
    return repo


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("In grey", "It is false that in grey", "“It is false that” came in"),
        ("alters", "altars", "“alters” became “altars”"),
        ("grey marshes", "dry marshes", "“grey” became “dry”"),
        ("In grey marshes, grazing", "Grazing", "“In grey marshes” went"),
        ("colour of", "colour, by 1.5\\%, of", "“by 1.5%” came in"),
        ("and alters", "and doesn't alter", "“doesn’t alter”"),
        ("marshes", "marsh", "“marshes” became “marsh”"),
    ],
)
def test_changed_words_are_shown(backed, old, new, shown):
    rewrite(backed, old, new)
    [finding] = backed.lint(*SINCE)["findings"]
    assert (finding["rule"], finding["path"], finding["record"]) == (
        "sentence-changed",
        "paper.tex",
        "R-0001",
    )
    assert shown in finding["message"].replace("'", "’")
    assert backed.rules() == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("marshes, grazing", "marshes,\n   grazing"),
        ("grey marshes,", "\\emph{grey} marshes ---"),
        ("grey marshes", "gray marshes"),
        ("colour", "color"),
        ("data set", "dataset"),
        ("\\cite{ash}", "\\cite[p.~4]{ash}"),
        ("forward and alters", "forward. And alters"),
        ("Orchids are rare.", "Orchids are common."),
        (f"Orchids are rare. {OLD} \\cite{{ash}}.", f"{OLD} \\cite{{ash}}.\n\nOrchids are rare."),
    ],
)
def test_what_cannot_change_the_sense_is_silent(backed, old, new):
    rewrite(backed, old, new)
    assert backed.rules(*SINCE) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("nitrate", "nitrite"),
        ("typical", "atypical"),
        ("afferent", "efferent"),
        ("microphages", "macrophages"),
        ("four", "for"),
        ("males", "moles"),
        ("1 2", "12"),
        ("cats eat mice", "mice eat cats"),
    ],
)
def test_a_small_change_can_be_another_word(repo, old, new):
    paper(repo, f"Where {old} abound, {ANCHOR} \\cite{{ash}}.", backing(1, ANCHOR))
    repo.commit()
    rewrite(repo, f"Where {old}", f"Where {new}")
    assert repo.rules(*SINCE) == ["sentence-changed"]


def test_one_finding_for_a_sentence_with_two_records(repo):
    records = backing(1, ANCHOR), backing(2, "alters the colour", "birch")
    paper(repo, f"{OLD} \\cite{{ash,birch}}.", *records)
    repo.commit()
    rewrite(repo, "grey", "dry")
    [finding] = repo.lint(*SINCE)["findings"]
    assert finding["record"] == "R-0001" and "R-0002" in finding["message"]


def test_an_update_of_another_field_accepts_nothing(backed):
    rewrite(backed, "grey", "dry")
    backed.run("update", "R-0001", "justification=The marshes there were dry.")
    assert backed.rules(*SINCE) == backed.rules() == ["sentence-changed"]


def test_the_hook_judges_what_is_staged(backed):
    rewrite(backed, "grey", "dry")
    assert backed.rules("--staged", *SINCE) == []
    backed.git("add", "-A")
    assert backed.rules("--staged", *SINCE) == ["sentence-changed"]


def test_words_of_the_quote_are_not_printed(backed):
    rewrite(backed, "data set", f"data set: {QUOTE}")
    assert "Marsh orchids" not in backed.run(*SINCE).out
    assert "Marsh orchids" in backed.run(*SINCE, "--show-quotes").out


def test_a_renamed_manuscript_is_followed(backed):
    rewrite(backed, "grey", "dry")
    backed.git("mv", "paper.tex", "main.tex")
    backed.write(LEDGER, backed.read(LEDGER).replace("paper.tex", "main.tex"))
    assert backed.rules(*SINCE) == ["sentence-changed"]


@pytest.mark.slow
def test_a_private_ledger_is_known_by_its_export(repo):
    paper(repo, f"{OLD} \\cite{{ash}}.", backing(1, ANCHOR))
    repo.write(".gitignore", LEDGER)
    repo.write(
        "ledger-lint.toml", f'private = ["{LEDGER}"]\n[ledgers."public.jsonl"]\nexport-of = "{LEDGER}"\n'
    )
    export = ("export", LEDGER, "public.jsonl", "--level", "locator", "--force")
    repo.run(*export)
    repo.commit()
    rewrite(repo, "grey", "dry")
    assert repo.rules(*SINCE) == ["sentence-changed"]
    assert repo.run("reanchor", stdin="y\n").status == repo.run(*export).status == 0
    assert repo.rules(*SINCE) == []


def test_a_merge_asks_again_only_about_what_neither_side_saw(backed):
    backed.git("checkout", "-q", "-b", "other")
    rewrite(backed, "grey", "dry")
    backed.commit()
    backed.git("checkout", "-q", "main")
    backed.commit()
    backed.git("merge", "--no-commit", "other")
    assert backed.rules(*SINCE) == []


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_yes_in_reanchor_is_the_way_out(backed, is_committed):
    start = backed.git("rev-parse", "HEAD").stdout.strip()
    rewrite(backed, "In grey", "It is false that in grey")
    if is_committed:
        backed.commit()
    skipped = backed.run("reanchor", "--yes")
    assert skipped.status == 1 and "1 record still to look at" in skipped.out
    assert backed.rules("--since", start) == ["sentence-changed"]
    assert f"quote: {QUOTE}" in backed.run("reanchor", stdin="y\n").out
    assert backed.records(LEDGER)[0]["anchor"] == {"exact": ANCHOR}
    assert backed.rules("--since", start) == []
    assert backed.run("reanchor").out == "No backed sentence has changed.\n"


def test_a_sentence_that_shrinks_to_its_anchor_can_be_confirmed_too(repo):
    paper(repo, "Perhaps Sheep help \\cite{ash}.", backing(1, "Sheep help."))
    repo.commit()
    rewrite(repo, "Perhaps ", "")
    assert repo.rules(*SINCE) == ["sentence-changed"]
    repo.run("reanchor", stdin="y\n")
    assert repo.rules(*SINCE) == []


@pytest.mark.slow
def test_an_agent_follows_the_change(backed):
    rewrite(backed, "grey", "dry")
    with connect() as agent:
        [move] = agent.call("propose_anchors", path=LEDGER)
        assert (move["changed"], move["quote"]) == ("“grey” became “dry”", QUOTE)
        agent.call("update_record", path=LEDGER, id=move["record"], changes={"anchor": move["anchor"]})
    assert backed.rules(*SINCE) == []
