import pytest

from tests.checks.manuscript.papers import backing, head, paper
from tests.server.client import connect
from tests.support import AGENT, draft

LEDGER = "evidence.ledger.jsonl"
OLD = "Grazing brings flowering forward by 11 days in most marshes"


def test_citations_drafts_records_that_close_the_gaps(folder):
    body = (
        "It helps \\cite{ash}.\nSheep agree. So it goes \\cite{birch}.\n\n"
        "Cows agree. So it goes \\cite{birch}.\n"
        "\\citeauthor{cedar} saw \\emph{more} (\\citeyear{cedar}). New \\cite{arxiv:2101.00001}."
    )
    paper(folder, body, backing(1, "it helps"))
    listed = folder.run("citations", "paper.tex", "--format", "json").json["citations"]
    assert listed[0] == {
        "key": "ash",
        "path": "paper.tex",
        "line": 3,
        "column": 16,
        "covered": True,
        "records": ["R-0001"],
        "sentence": "It helps [ash].",
        "state": "open",
        "reason": "nobody has confirmed the quote",
    }
    drafts = [one["draft"] for one in listed if "draft" in one]
    assert (len(listed), len(drafts)) == (6, 4)
    assert listed[3]["sentence"] == "[cedar] saw more ([cedar])."
    assert drafts[2] == {
        "key": "cedar",
        "doi": "10.1234/cedar",
        "anchor": {"exact": "… saw more."},
        "claim": "cedar saw more.",
    }
    assert drafts[3]["url"] == "https://arxiv.org/abs/2101.00001"
    added = [backing(number, **{"doi": None, **one}) for number, one in enumerate(drafts, 2)]
    paper(folder, body, backing(1, "it helps"), *added)
    assert folder.rules() == []
    assert folder.run("citations", "paper.tex").out.endswith("6 citations: 6 open.\n")


def test_a_note_that_only_cites_is_anchored_at_its_claim(folder):
    paper(folder, "It helps.\\footnote{See \\cite{ash}.}")
    (cited,) = folder.run("citations", "paper.tex", "--format", "json").json["citations"]
    assert cited["draft"]["anchor"] == {"exact": "It helps."}


def test_citations_of_a_chapter_and_without_a_ledger(repo):
    paper(repo, "First \\cite{ash}. \\input{chapter}", backing(1, "it helps", "birch"))
    repo.write("chapter.tex", "It helps \\cite{birch}.")
    assert repo.run("citations", "chapter.tex").out.endswith("1 citation: 1 open.\n")
    (repo.path / LEDGER).unlink()
    assert repo.run("citations", "paper.tex").out.endswith("2 citations: 2 open.\n")
    assert repo.run("citations", "refs.bib").status == repo.run("citations", "absent.tex").status == 2


def test_a_reworded_sentence_gets_no_second_record(folder):
    paper(folder, OLD.replace("most", "many") + " \\cite{ash}.", backing(1, OLD))
    (cited,) = folder.run("citations", "paper.tex", "--format", "json").json["citations"]
    assert "draft" not in cited and "R-0001" in cited["note"]


@pytest.mark.parametrize(
    ("anchor", "new", "is_moved"),
    [
        (OLD, "Grazing brings the flowering forward by 11 days across most marshes", False),
        (OLD, "Spring grazing brings flowering forward by 11 days in most wet marshes", False),
        (OLD, OLD.replace("brings", "is bringing"), False),
        (OLD, OLD.replace("brings", "moves"), False),
        (OLD, OLD.replace("most ", ""), False),
        (OLD, OLD.replace("brings", "supposedly brings"), False),
        (OLD, OLD.replace("brings", "always brings"), False),
        (OLD, OLD.replace("brings", "is unlikely to bring"), False),
        (OLD, OLD.replace("brings", "is unable to bring"), False),
        (OLD, OLD.replace("brings", "rarely brings"), False),
        (OLD, OLD.replace("brings", "is failing to bring"), False),
        (OLD, OLD.replace("brings", "nowhere brings"), False),
        (OLD, f"It is false that {OLD.replace('by', 'by some')}", False),
        ("counts agree with earlier surveys", "Their counts conflict with earlier surveys", False),
        ("Grey seals know their own pups", "Harbour seals know their own pups", False),
        ("Grey seals know their own pups", "Gray seals know their own pups", True),
        ("early grazing causes dense swards", "Dense swards cause early grazing", False),
        (OLD + " (Ash 2020)", "In most marshes, grazing brings flowering forward by 11 days", False),
        ("Grazing brings flowering forward", "Grazing brings all flowering forward by 11 days", False),
        (OLD, OLD.replace("11", "12"), False),
        (OLD, OLD.replace("11", "$-11$"), False),
        (OLD, OLD.replace("by 11 days", "by days"), False),
        (OLD, OLD.replace("brings", "does not bring"), False),
        (OLD, OLD.replace("brings", "doesn't bring"), False),
        ("bring flowering forward by 11 days", "Sheep never really move flowering forward by 11 days", False),
        ("cut the losses from 40 to 3", "It cut the losses from 3 to 40", False),
        ("cut the losses from 40 to 3", "It cut the losses from 40 to about 4", False),
        ("cut the losses by eleven days", "It cut the losses by twelve days", False),
        ("a likely cause of early flowering", "It is an unlikely cause of early flowering", False),
        ("grazing increases the cover of orchids", "Grazing decreases the cover of orchids", False),
        (OLD, "Fences are dear", False),
    ],
)
def test_yes_skips_a_change_of_sense(folder, anchor, new, is_moved):
    paper(folder, f"Orchids are rare. {new} \\cite{{ash}}.", backing(1, anchor))
    assert folder.run("reanchor", LEDGER, "--yes").status == int(not is_moved)
    assert folder.records(LEDGER) == [backing(1, f"{new}." if is_moved else anchor)]
    assert folder.rules("--select", "anchor-missing") == ([] if is_moved else ["anchor-missing"])


@pytest.mark.parametrize(("answer", "is_moved"), [("y\n", True), ("n\n", False), ("", False)])
def test_reanchor_asks(folder, answer, is_moved):
    new = OLD.replace("11", "12")
    paper(folder, new + " \\cite{ash}.")
    (folder.path / LEDGER).unlink()
    file = folder.ledger("ledger.yaml", [backing(1, OLD)], head())
    before = folder.write(file.name, "# Mine.\n" + folder.read(file.name)).read_text()
    out = folder.run("reanchor", file.name, stdin=answer).out
    assert f"old: {OLD}\n  new: {new}.\n  take care: this is only the closest sentence" in out
    after = folder.read(file.name)
    assert after.startswith("# Mine.\n") and (after != before) == is_moved
    assert folder.rules() == ["number-not-in-quote" if is_moved else "anchor-missing"]


@pytest.mark.slow
def test_an_agent_closes_a_gap_and_follows_a_rewording(folder):
    paper(folder, OLD + " \\cite{ash}.")
    with connect() as agent:
        (gap,) = agent.call("list_citations", path="paper.tex")["citations"]
        agent.call("add_record", path=LEDGER, record=draft(**gap["draft"]), provenance=AGENT)
        assert not agent.warnings
        assert agent.call("list_citations", path="paper.tex")["covered"] == 1
        stray = draft(**gap["draft"] | {"anchor": {"exact": OLD.replace("most", "all")}})
        agent.call("add_record", path=LEDGER, record=stray, provenance=AGENT)
        assert "anchor-missing" in " ".join(agent.warnings)
        (move,) = agent.call("propose_anchors", path=LEDGER)
        agent.call("update_record", path=LEDGER, id=move["record"], changes={"anchor": move["anchor"]})
    assert folder.rules() == []


@pytest.mark.parametrize(
    ("old_rest", "new_rest", "change"),
    [
        ("in most marshes by 11 days", "in most marshes by 12 days", "“11” became “12”"),
        ("in most marshes, but not in fens", "in most marshes, and in fens", "“not” became “and”"),
        ("in most marshes", "in most fens", "“marshes” became “fens”"),
    ],
)
def test_reanchor_compares_the_whole_sentence_that_git_remembers(repo, old_rest, new_rest, change):
    paper(repo, "\\input{my part}", backing(1, "Grazing brings flowering forward"))
    for sentence in (
        f"Grazing brings flowering forward {old_rest}",
        f"Grazing brings the flowering forward {new_rest}",
    ):
        repo.write("my part.tex", f"First. {sentence} \\cite{{ash}}.")
        repo.git("add", "-A")
        repo.git("commit", "-m", "Write")
    result = repo.run("reanchor", LEDGER, "--yes")
    assert f"old: Grazing brings flowering forward {old_rest}." in result.out
    assert f"changed: “the” came in, {change}" in result.out and result.status == 1
