"""What the work list makes of an edit, and that an agent can settle it."""

import pytest

from tests.backed_papers import LEDGER, QUOTES, back, edit, errors, set_up, states, succeed, write_paper
from tests.server.client import connect
from tests.workflows.work import week

WHOLE = "Grazing helps the marsh orchids of wet meadows, and mowing helps the sedges of the fens"


def tasks(folder):
    return [(one["kind"], one["key"]) for one in folder.run("repair", "--format", "json").json["tasks"]]


def settle(agent):
    """Does what each entry's `todo` says, and agrees to every change."""
    listed = agent.call("list_citations", path="paper.md")
    entries = [*listed["citations"], *listed["strays"]]
    assert {one["kind"] for one in entries} == set(listed["todo"])
    ids = {
        kind: [id for one in entries if one["kind"] == kind for id in one["records"]]
        for kind in listed["todo"]
    }
    if updates := [update for one in entries for update in one.get("updates", ())]:
        assert all(quote for one in entries for quote in one.get("quotes", ()))
        agent.call("update_records", path=LEDGER, updates=updates)
    if "deleted" in ids:
        agent.call(
            "withdraw_records",
            path=LEDGER,
            ids=ids["deleted"],
            reason=listed["todo"]["deleted"].partition(": ")[2],
        )
    if "returned" in ids:
        agent.call("withdraw_records", path=LEDGER, ids=ids["returned"], undo=True)


@pytest.mark.slow
@pytest.mark.parametrize("is_private", [True, False])
def test_an_agent_clears_each_refusal_of_a_week(repo, is_private):
    week.start(repo, is_private)
    with connect(stdio=True, flags=["--tools", "core"]) as agent:
        for name, (old, new) in week.EDITS.items():
            edit(repo, old, new)
            assert week.refusals(repo), name
            advice = [one["help"] for one in agent.call("lint")["findings"] if one["severity"] == "error"]
            assert advice and all("`list_citations`" in one for one in advice), name
            settle(agent)
            assert week.refusals(repo) == [], name
            repo.commit(name)
        week.diverge(repo)
        assert "merge_ledgers" in agent.call("lint")["findings"][0]["help"]
        agent.call("merge_ledgers", path=".")
        assert agent.call("list_citations", path="paper.md")["citations"] == []
    assert week.refusals(repo) == [] and set(states(repo)) == {"backed"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "parts",
    [
        "Grazing helps the marsh orchids of wet meadows [@ash]. Mowing helps the sedges of fens [@cedar].",
        "Grazing helps marsh orchids [@ash]. In fens, sedges gain from the scythe [@cedar].",
        "Two things matter. Cattle are one [@ash].\n\nThe scythe is the other [@cedar].",
    ],
)
def test_records_that_a_split_parts_get_claims_of_their_own(folder, parts):
    set_up(folder, f"{WHOLE} [@ash; @cedar].")
    for key in ("ash", "cedar"):
        back(folder, WHOLE, key, claim=f"{WHOLE}.", claim_id="C-0001")
    write_paper(folder, parts)
    assert tasks(folder) == [("changed", "ash"), ("changed", "cedar")]
    with connect() as agent:
        settle(agent)
    assert len({(one["claim_id"], one["claim"]) for one in folder.records(LEDGER)}) == 2
    assert (folder.rules(), states(folder)) == ([], ["backed", "backed"])


@pytest.mark.parametrize(
    ("old", "new", "claim"),
    [
        ("of the fens", "of the bogs", "Grazing helps the marsh orchids"),
        ("marsh orchids", "bee orchids", WHOLE.replace("marsh orchids", "bee orchids") + "."),
        ("Grazing", "It is false that grazing", WHOLE.replace("Grazing", "It is false that grazing") + "."),
    ],
)
def test_a_claim_that_is_one_part_of_its_sentence_stays_while_it_holds(folder, old, new, claim):
    set_up(folder, f"{WHOLE} [@ash].")
    back(folder, WHOLE, claim="Grazing helps the marsh orchids")
    edit(folder, old, new)
    succeed(folder, "reanchor", stdin="y\n")
    assert folder.records(LEDGER)[0]["claim"] == claim


def test_a_cut_sentence_is_not_taken_for_an_old_gap_of_its_work(folder):
    set_up(folder, f"{WHOLE} [@ash].", "Bees visit in June [@ash].")
    back(folder, WHOLE)
    succeed(folder, "--update-baseline")
    write_paper(folder, "Bees visit in June [@ash].")
    assert tasks(folder) == [("deleted", "ash"), ("uncovered", "ash")]


def test_a_record_whose_citation_was_taken_out_is_a_stray(folder):
    set_up(folder, f"{WHOLE} [@ash].")
    back(folder, WHOLE)
    edit(folder, " [@ash]", "")
    assert tasks(folder) == [("deleted", "ash")]


@pytest.mark.slow
def test_a_record_that_was_withdrawn_as_wrong_is_only_mentioned(folder):
    set_up(folder, f"{WHOLE} [@ash].", "Cattle suit wet meadows [@ash].")
    back(folder, WHOLE)
    back(folder, "Cattle suit wet meadows", quote="The trial ran for four years on six wet meadows")
    succeed(folder, "withdraw", "R-0002", "--reason", "Misread.")
    with connect() as agent:
        [entry] = agent.call("list_citations", path="paper.md")["citations"]
    assert (entry["kind"], entry["withdrawn"]) == ("uncovered", {"R-0002": "Misread."})
    assert entry["recorded"] == [{"quote": QUOTES["ash"], "locator": {"section": "Results"}}]
    assert errors(folder) == ["uncovered-citation"]


def test_risky_changes_come_first_then_reading_order_and_works_without_a_file_last(folder):
    set_up(folder, "Voles avoid short grass [@birch].", "Sedges like mowing [@cedar].")
    back(folder, "Voles avoid short grass", "birch")
    back(folder, "Sedges like mowing", "cedar")
    (folder.path / "sources/ash.txt").unlink()
    sentences = "Orchids are shy [@ash].", "Voles shun short grass [@birch].", "Owls hunt by night [@birch]."
    write_paper(folder, *sentences, "Sedges never like mowing [@cedar].")
    assert tasks(folder) == [
        ("changed", "cedar"),
        ("changed", "birch"),
        ("uncovered", "birch"),
        ("uncovered", "ash"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("parts", "claim"),
    [
        (
            "Genes show hidden lineages in lions [@ash]. So do those of frogs [@cedar].",
            "So do those of frogs.",
        ),
        (
            "Genes show hidden lineages in lions. So do those of frogs [@ash; @cedar].",
            "Genes show hidden lineages in lions. So do those of frogs.",
        ),
    ],
)
def test_after_a_split_a_record_goes_with_its_citation(folder, parts, claim):
    whole = "Genes show hidden lineages in both lions and frogs"
    set_up(folder, f"{whole} [@ash; @cedar].")
    for key in ("ash", "cedar"):
        back(folder, whole, key, claim=f"{whole}.", claim_id="C-0001")
    write_paper(folder, parts)
    with connect() as agent:
        settle(agent)
    assert (folder.records(LEDGER)[1]["claim"], folder.rules()) == (claim, [])


@pytest.mark.slow
def test_joined_sentences_share_one_claim_and_so_their_figures(folder):
    set_up(folder, "The trial ran for 4 years [@ash]. Orchids opened early [@ash].")
    back(
        folder,
        "The trial ran for 4 years",
        claim="The trial ran for 4 years.",
        quote="The trial ran for four years",
    )
    back(folder, "Orchids opened early", claim="Orchids opened early.")
    write_paper(folder, "The trial ran for 4 years, in which orchids opened early [@ash].")
    with connect() as agent:
        settle(agent)
    assert (len({one["claim_id"] for one in folder.records(LEDGER)}), folder.rules()) == (1, [])


def test_two_papers_with_one_sentence_are_accepted_apart(folder):
    set_up(folder, f"{WHOLE} [@ash].")
    back(folder, WHOLE)
    folder.write("talk/paper.md", folder.read("paper.md").replace("refs.bib", "../refs.bib"))
    folder.write(f"talk/{LEDGER}", folder.read(LEDGER))
    succeed(folder, "reanchor", f"talk/{LEDGER}")
    edit(folder, "fens", "fens alike", "talk/paper.md")
    succeed(folder, "reanchor", f"talk/{LEDGER}", stdin="y\n")
    edit(folder, "fens", "fens alike")
    assert "sentence-changed" in errors(folder)
