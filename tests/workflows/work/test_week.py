import pytest

from tests.backed_papers import LEDGER, edit, states
from tests.cli.terminal import at_terminal
from tests.workflows.work import week

pytestmark = pytest.mark.slow

KEYS = {
    "reword": "y",
    "correct a figure": "a",
    "split": "y",
    "merge": "y",
    "cut a section": "y",
    "restore it": "y",
}


@pytest.mark.parametrize("is_private", [True, False])
def test_repair_alone_clears_each_refusal_of_a_week(repo, is_private):
    week.start(repo, is_private)
    for name, (old, new) in week.EDITS.items():
        edit(repo, old, new)
        refusals = week.refusals(repo)
        assert refusals and all("`ledger-lint repair`" in one["help"] for one in refusals), name
        with at_terminal("repair") as terminal:
            assert "[1 of 1]" in terminal.screen, name
            assert terminal.press(KEYS[name]).endswith("0 tasks left."), name
        assert week.refusals(repo) == [], name
        repo.commit(name)

    week.diverge(repo)
    assert "`ledger-lint repair`" in repo.lint()["findings"][0]["help"]
    with at_terminal("repair") as terminal:
        assert terminal.screen.endswith("Nothing is open.")
    assert week.refusals(repo) == repo.lint()["findings"] == []
    repo.commit("Merge")
    assert set(states(repo)) == {"backed"}
    claims = [record["claim"] for record in repo.records(LEDGER)]
    assert len(claims) == len(week.BACKED) + 2
    assert claims[0] == "Winter grazing brings flowering forward by 12 days."
    assert claims[2:4] == ["Farming decides what lives in wet meadows."] * 2
