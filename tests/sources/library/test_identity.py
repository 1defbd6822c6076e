"""Which files may speak against a quote, and how a person or an agent settles a weak match."""

import json
import shutil

import pytest

from tests.cli.terminal import at_terminal
from tests.pdfs import column, document, line
from tests.sources.support import FILLER, FINDING, TITLE, article, citing, entry
from tests.support import draft

LEDGER, DOWNLOAD = "evidence.ledger.jsonl", "sources/Okafor - 2020.pdf"
INVENTED = "Llamas made the orchids flower earlier in every year."
OTHER = "What the water voles of the fens eat in winter"
QUESTION = "in the version that you cite?"


def first_page(*rows, end=""):
    top = "".join(line(row, 72, 750 - 16 * at) for at, row in enumerate(rows))
    return document([top + column(f"{FILLER}\n{FILLER}\n{FILLER}\n{FINDING}\n{end}", y=620)])


def fields(quote):
    return json.dumps(
        draft(key="ash", doi=None, locator={"page": 32}, quote=quote, anchor={"exact": "in ash"})
    )


def add(folder, quote, *more):
    return folder.run("add", LEDGER, "-", "--by", "A", *more, stdin=fields(quote))


def errors(folder):
    return [one["rule"] for one in folder.lint()["findings"] if one["severity"] == "error"]


@pytest.fixture
def paper(repo):
    citing(repo, entry())
    repo.git("config", "user.name", "Ada")
    return repo


@pytest.mark.slow
@pytest.mark.parametrize(
    "pdf",
    [
        article(),
        article(banner="RESEARCH ARTICLE"),
        article(title=TITLE.upper()),
        article(title=f"{TITLE}: a ten-year trial"),
        first_page(TITLE[:25], TITLE[26:], "Ada Okafor", "doi:10.1234/ash", end="Data: doi:10.5061/dryad.1"),
        first_page(TITLE, "doi:10.1234/ash", end="Supplementary information is available online."),
        first_page(TITLE, "doi:10.1234/ash", end="References\nLind P, (2001) Sheep. doi:10.1234/sheep"),
    ],
)
def test_the_doi_and_title_let_any_file_refute(paper, pdf):
    paper.write(DOWNLOAD, pdf)
    assert "[quote-not-found]" in add(paper, INVENTED).err
    assert add(paper, INVENTED, "--skip-source-check").status == 0
    assert errors(paper) == ["quote-not-found"]


NOT_THE_TEXT = {
    "erratum": article(banner="ERRATUM"),
    "spaced label": article(banner="E R R AT U M Open Access"),
    "correction": article(title=f"Correction to: {TITLE}"),
    "trailing label": article(title=f"{TITLE}: Corrigendum"),
    "retraction": article(banner="Retraction Note"),
    "supplement": article(banner="Supplementary Materials for"),
    "label below": first_page(TITLE, "Ada Okafor", "Supporting Information", "doi:10.1234/ash"),
    "comment": first_page("Comment on", TITLE, "by Ada Okafor, doi:10.1234/ash"),
    "reply": first_page("Reply to Lind:", TITLE, "Ada Okafor, doi:10.1234/ash"),
    "peer review": first_page("Peer Review File", TITLE, "doi:10.1234/ash"),
    "preprint": article(banner="bioRxiv preprint"),
    "accepted": article(banner="Version: Accepted Version"),
    "draft": article(banner="DRAFT - do not cite"),
    "proof": article(banner="UNCORRECTED PROOF"),
    "citing": first_page(OTHER, end=f"References\nOkafor A, (2020)\n{TITLE}\ndoi:10.1234/ash"),
    "citing in the text": first_page(OTHER, "doi:10.1234/voles", end="As Okafor showed (doi:10.1234/ash)."),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", [DOWNLOAD, "sources/ash.pdf"])
@pytest.mark.parametrize("kind", NOT_THE_TEXT)
def test_what_only_goes_with_the_work_never_accuses(paper, kind, name):
    paper.write(name, NOT_THE_TEXT[kind])
    added = add(paper, INVENTED)
    assert added.status == 0 and "If it is the cited text" not in added.err
    assert errors(paper) == ["quote-unconfirmed"]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["comment", "citing", "citing in the text"])
def test_what_others_wrote_confirms_nothing(paper, kind):
    paper.write(DOWNLOAD, NOT_THE_TEXT[kind])
    add(paper, FINDING)
    assert errors(paper) == ["quote-unconfirmed"] and "0 of 1" in paper.run("source", "list").out


@pytest.mark.slow
def test_a_supplement_confirms_and_does_not_hide_the_article(paper):
    paper.write(
        "sources/a.pdf", article(banner="Supplementary Information", body="Plots were 5 m wide here.")
    )
    paper.write("sources/b.pdf", article())
    assert "b.pdf (by its DOI and title)" in paper.run("source", "list").out
    assert [add(paper, one).status for one in ("Plots were 5 m wide here.", FINDING, INVENTED)] == [0, 0, 1]


@pytest.mark.slow
def test_a_cited_comment_is_its_own_text(paper):
    citing(paper, entry(title=f"Comment on {TITLE}"))
    paper.write(DOWNLOAD, article(title=f"Comment on {TITLE}"))
    assert add(paper, INVENTED).status == 1


def test_a_draft_neither_confirms_nor_accuses_a_quote_that_it_negates(paper):
    paper.write("sources/ash.pdf", article(banner="bioRxiv preprint", body="We saw no change in the height."))
    assert add(paper, "change in the height").status == 0
    assert errors(paper) == ["quote-unconfirmed"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "pdf",
    [
        article(doi=None),
        article(title="Weidegang und Orchideen"),
        article(banner="doi:10.1234/another"),
        article(banner="Commentary"),
        article(banner="Read the author's version of this paper here"),
    ],
)
def test_without_a_terminal_the_finding_says_how_to_settle_a_weak_match(paper, pdf):
    paper.write(DOWNLOAD, pdf)
    assert "copy it to `sources/ash.pdf`" in add(paper, INVENTED).err
    assert "copy it to `sources/ash.pdf`" in paper.run().out
    assert "`sources/ash.pdf`" in paper.run("source", "list", "--format", "json").json["sources"][0]["note"]
    shutil.copy(paper.path / DOWNLOAD, paper.path / "sources/ash.pdf")
    assert errors(paper) == ["quote-not-found"]


@pytest.mark.slow
def test_a_yes_lasts(paper):
    paper.write(DOWNLOAD, article(doi=None))
    add(paper, INVENTED)
    with at_terminal("source", "confirm") as terminal:
        assert QUESTION in terminal.screen and QUESTION in terminal.answer("perhaps")
        assert "the quote is not in ash.pdf" in terminal.answer("y")
    assert errors(paper) == ["quote-not-found"] and (paper.path / DOWNLOAD).exists()
    assert "sources/ash.pdf" not in paper.git("status", "--short", "-uall").stdout


def test_a_no_lasts_and_enter_decides_nothing(paper):
    paper.write(DOWNLOAD, article(doi=None))
    for answer, then in (("", FINDING), ("n", "no source file")):
        with at_terminal("add") as terminal:
            assert QUESTION in terminal.screen and then in terminal.answer(answer)
    with at_terminal("add") as terminal:
        assert QUESTION not in terminal.screen
    add(paper, FINDING)
    assert errors(paper) == ["quote-unconfirmed"]


@pytest.mark.slow
@pytest.mark.parametrize("agent", [(), ("--model", "m")])
def test_adding_a_file_of_records_asks_only_a_person(paper, agent):
    paper.write(DOWNLOAD, article(doi=None))
    paper.write("new.json", fields(INVENTED))
    with at_terminal("add", LEDGER, "new.json", "--by", "A", *agent) as terminal:
        assert (QUESTION in terminal.screen) == (not agent)
        assert agent or "[quote-not-found]" in terminal.answer("y")


@pytest.fixture
def misfiled(paper):
    paper.write("sources/ash.pdf", article("10.1234/voles", OTHER))
    assert add(paper, FINDING).err.count("warning:") == 1
    add(paper, INVENTED)
    return paper


@pytest.mark.slow
def test_the_wrong_paper_is_one_error(misfiled):
    assert misfiled.rules() == ["wrong-source"] and misfiled.run().status == 1
    misfiled.run("--update-baseline")
    assert misfiled.run().status == 1


@pytest.mark.parametrize(
    "settings",
    [
        'rules = { wrong-source = "off" }',
        'rules = { wrong-source = "warning" }',
        f'[ledgers."{LEDGER}".ignore]\nR-0001 = ["wrong-source"]',
    ],
)
def test_its_quotes_stay_unconfirmed_if_that_error_is_waived(misfiled, settings):
    misfiled.write("ledger-lint.toml", settings)
    assert errors(misfiled) == ["quote-unconfirmed"] * 2


@pytest.mark.slow
def test_a_person_can_vouch_in_spite_of_it(misfiled):
    assert misfiled.run("source", "confirm", "--by-hand", "R-0001", "R-0002").status == 0
    assert errors(misfiled) == []
