"""Two clones, each with a private ledger of its own, that share only the export."""

import json
import shutil
from contextlib import chdir

import pytest

from ledger_lint.project import kept
from tests.backed_papers import (
    EXPORT,
    LEDGER,
    QUOTES,
    accept,
    back,
    drafted,
    edit,
    errors,
    set_up,
    states,
    succeed,
    write_paper,
)
from tests.papers_in_git import clone
from tests.support import Folder

CLAIMS = {
    "ash": "Grazing brings flowering forward",
    "birch": "Voles avoid short grass",
    "cedar": "Sedges like mowing",
}
SENTENCES = [f"{claim} [@{key}]." for key, claim in CLAIMS.items()]


class Author(Folder):
    def run(self, *arguments, stdin=""):
        with chdir(self.path):
            return super().run(*arguments, stdin=stdin)

    def pull(self, other):
        if self.git(
            "pull", "-q", "--no-rebase", "--no-edit", str(other.path), "main", check=False
        ).returncode:
            succeed(self, "merge")
            self.git("commit", "-q", "--no-edit")

    def quotes(self):
        return {one["key"]: one["quote"] for one in self.records(LEDGER)}

    def ids(self, name):
        return {one["key"]: one["id"] for one in self.records(name)}

    def is_green(self):
        assert self.lint()["findings"] == self.lint("--staged", "--since", "HEAD")["findings"] == []
        return set(states(self)) == {"backed"}


@pytest.fixture
def ada(repo):
    author = set_up(Author(repo.path), SENTENCES[0], is_private=True)
    back(author, CLAIMS["ash"])
    author.commit()
    return author


def joins(ada, *keys):
    bo = Author(clone(ada).path)
    for key in keys:
        bo.write(f"sources/{key}.txt", ada.read(f"sources/{key}.txt"))
    return bo


def cites(author, key, first=False):
    sentence = f"{CLAIMS[key]} [@{key}]."
    edit(author, SENTENCES[0], f"{sentence}\n\n{SENTENCES[0]}" if first else f"{SENTENCES[0]}\n\n{sentence}")
    back(author, CLAIMS[key], key, claim=f"{CLAIMS[key]}.")
    author.commit()


@pytest.mark.slow
def test_a_write_renews_the_export_without_source_text(ada):
    assert [one["id"] for one in ada.records(EXPORT)] == ["R-0001"]
    assert ada.git("grep", "-q", "first flowers", "HEAD", check=False).returncode == 1
    assert ada.is_green()


@pytest.mark.slow
def test_a_new_clone_rebuilds_the_ledger_as_it_was(ada):
    bo = joins(ada, "ash")
    assert "Rebuilt" in succeed(bo, "restore").out
    assert bo.read(LEDGER) == ada.read(LEDGER)
    assert (bo.git("status", "--porcelain").stdout, bo.is_green()) == ("", True)
    assert "Nothing is missing" in succeed(bo, "restore").out


@pytest.mark.slow
@pytest.mark.parametrize(
    "quote", ["orchids on plots grazed in winter opened their first flowers early", QUOTES["ash"][:-7]]
)
def test_a_part_of_a_sentence_comes_back_without_added_punctuation(ada, quote):
    succeed(ada, "update", "R-0001", f"quote={quote}")
    ada.commit()
    bo = joins(ada, "ash")
    succeed(bo, "restore")
    assert bo.quotes() == {"ash": quote}


@pytest.mark.slow
def test_a_quote_that_comes_back_spelled_otherwise_stays_confirmed_for_both(ada):
    succeed(ada, "update", "R-0001", f"quote={QUOTES['ash'].lower()}")
    ada.commit()
    bo = joins(ada, *QUOTES)
    cites(bo, "birch")
    ada.pull(bo)
    cites(ada, "cedar")
    bo.pull(ada)
    for author in (ada, bo):
        shutil.rmtree(author.path / "sources")
        assert author.is_green()


@pytest.mark.slow
def test_restore_names_the_records_whose_sources_are_absent(ada):
    cites(ada, "birch")
    bo = joins(ada, "ash")
    result = bo.run("restore")
    assert (result.status, "R-0002 (birch)" in result.out, list(bo.quotes())) == (1, True, ["ash"])
    assert bo.is_green()


@pytest.mark.slow
def test_both_add_a_record_and_both_end_with_both(ada):
    bo = joins(ada, *QUOTES)
    succeed(bo, "restore")
    cites(ada, "birch")
    cites(bo, "cedar", first=True)
    bo.pull(ada)
    ada.pull(bo)
    for author in (ada, bo):
        assert author.is_green()
        succeed(author, "restore")
        assert (author.quotes(), author.ids(LEDGER)) == (QUOTES, author.ids(EXPORT))
        assert (author.git("status", "--porcelain").stdout, author.is_green()) == ("", True)


@pytest.mark.slow
def test_an_id_that_a_merge_changed_is_not_taken_for_the_other_record(ada):
    bo = joins(ada, *QUOTES)
    cites(ada, "birch")
    cites(bo, "cedar", first=True)
    bo.pull(ada)
    ada.pull(bo)
    result = ada.run("withdraw", "R-0002", "--reason", "Cut.")
    assert (result.status, "R-0002 is now R-0003" in result.err) == (1, True)
    assert not any("withdrawn" in one for one in ada.records(EXPORT))


@pytest.mark.slow
@pytest.mark.parametrize("sources", [["cedar"], list(QUOTES)])
def test_renewing_never_drops_a_co_authors_record(ada, sources):
    cites(ada, "birch")
    bo = joins(ada, *sources)
    cites(bo, "cedar")
    expected = {"ash": "R-0001", "birch": "R-0002", "cedar": "R-0003"}
    assert bo.ids(EXPORT) == expected
    succeed(bo, "export", EXPORT, "--force")
    assert (bo.ids(EXPORT), bo.is_green()) == (expected, True)


@pytest.mark.slow
@pytest.mark.parametrize("sources", [[], ["ash"]])
def test_a_co_authors_change_is_no_fault_and_is_never_undone(ada, sources):
    bo = joins(ada, *sources)
    edit(bo, CLAIMS["ash"], "Winter grazing hastens bloom")
    accept(bo, "R-0001", "Winter grazing hastens bloom")
    bo.commit()
    assert bo.is_green()
    ada.pull(bo)
    assert ada.is_green()
    succeed(ada, "update", "R-0001", "relation=partially_supports")
    for name in (LEDGER, EXPORT):
        [record] = ada.records(name)
        assert (record["anchor"]["exact"], record["relation"]) == (
            "Winter grazing hastens bloom",
            "partially_supports",
        )


@pytest.mark.slow
@pytest.mark.parametrize("sources", [[], ["birch"]])
def test_a_withdrawal_and_its_undoing_reach_the_co_author(ada, sources):
    cites(ada, "birch")
    bo = joins(ada, *sources)
    write_paper(bo, SENTENCES[0])
    succeed(bo, "withdraw", "R-0002", "--reason", "Cut.")
    bo.commit()
    ada.pull(bo)
    assert ada.is_green()
    succeed(ada, "restore")
    assert ada.records(LEDGER)[1]["withdrawn"] == "Cut."

    write_paper(bo, *SENTENCES[:2])
    succeed(bo, "withdraw", "--undo", "R-0002")
    bo.commit()
    ada.pull(bo)
    succeed(ada, "restore")
    assert ("withdrawn" in ada.records(LEDGER)[1], ada.is_green()) == (False, True)


@pytest.mark.slow
def test_a_new_quote_that_cannot_be_found_here_is_left_to_the_export(ada):
    bo = joins(ada, "ash")
    succeed(bo, "update", "R-0001", "quote=The trial ran for four years on six wet meadows")
    bo.commit()
    ada.pull(bo)
    (ada.path / "sources/ash.txt").unlink()
    cites(ada, "birch")
    assert ada.records(EXPORT)[0] == bo.records(EXPORT)[0]
    assert ada.is_green()


@pytest.mark.slow
def test_an_edit_by_hand_is_exported_by_the_next_write_even_if_it_goes_back(ada):
    succeed(ada, "update", "R-0001", "relation=background")
    ada.commit()
    edit(ada, '"background"', '"supports"', LEDGER)
    assert "stale-export" in ada.rules()
    cites(ada, "birch")
    assert [ada.records(name)[0]["relation"] for name in (LEDGER, EXPORT)] == ["supports", "supports"]


@pytest.mark.slow
def test_a_commit_that_leaves_a_withdrawal_out_of_the_export_fails(ada):
    succeed(ada, "withdraw", "R-0001", "--reason", "Misread.")
    assert errors(ada, "--staged", "--since", "HEAD") == ["uncovered-citation"]


@pytest.mark.slow
def test_each_branch_keeps_its_own_version_of_a_record(ada):
    ada.git("switch", "-qc", "draft")
    edit(ada, CLAIMS["ash"], "Winter grazing hastens bloom")
    accept(ada, "R-0001", "Winter grazing hastens bloom")
    cites_birch = f"{ada.read('paper.md')}\n{SENTENCES[1]}\n"
    ada.write("paper.md", cites_birch)
    back(ada, CLAIMS["birch"], "birch")
    ada.commit()
    ada.git("switch", "-q", "main")
    cites(ada, "cedar")
    assert (list(ada.ids(EXPORT)), ada.is_green()) == (["ash", "cedar"], True)
    ada.git("switch", "-q", "draft")
    assert ada.is_green()


def test_a_reason_that_repeats_the_quote_is_refused_before_anything_is_written(ada):
    before = ada.read(LEDGER), ada.read(EXPORT)
    record = drafted(CLAIMS["ash"], justification=f"It says: {QUOTES['ash']}")
    result = ada.run("add", "--by", "Ada", stdin=json.dumps(record))
    assert (result.status, "`justification`" in result.err, "first flowers" in result.err) == (1, True, False)
    assert (ada.read(LEDGER), ada.read(EXPORT)) == before


@pytest.mark.slow
def test_a_faulty_record_written_by_hand_stops_no_other_write_and_is_not_exported(ada):
    [record] = ada.records(LEDGER)
    by_hand = record | {"id": "R-0007", "claim": "Another.", "claim_id": "C-0007", "qoute": QUOTES["birch"]}
    ada.write(LEDGER, f"{ada.read(LEDGER)}{json.dumps(by_hand)}\n")
    assert "R-0007 was not exported" in succeed(ada, "update", "R-0001", "relation=background").err
    assert [(one["id"], one["relation"]) for one in ada.records(EXPORT)] == [("R-0001", "background")]


@pytest.mark.slow
def test_a_lost_record_leaves_the_export_only_when_its_loss_is_accepted(ada):
    before = ada.read(LEDGER)
    cites(ada, "birch")
    ada.write(LEDGER, before)
    succeed(ada, "update", "R-0001", "relation=background")
    assert (list(ada.ids(EXPORT)), errors(ada)) == (["ash", "birch"], ["private-missing"])
    succeed(ada, "restore", "--forget")
    succeed(ada, "update", "R-0001", "relation=supports")
    assert list(ada.ids(EXPORT)) == list(ada.ids(LEDGER)) == ["ash"]


@pytest.mark.slow
@pytest.mark.parametrize(("is_withdrawn", "expected"), [(True, []), (False, ["record-deleted"])])
def test_a_clone_without_the_ledger_tells_a_withdrawal_from_a_deletion(ada, is_withdrawn, expected):
    back(ada, CLAIMS["ash"], relation="contrasts", quote="The trial ran for four years on six wet meadows")
    ada.commit()
    if is_withdrawn:
        succeed(ada, "withdraw", "R-0002", "--reason", "Misread.")
        succeed(ada, "export", EXPORT, "--force")
    else:
        ada.write(EXPORT, "".join(ada.read(EXPORT).splitlines(True)[:2]))
    ada.commit()
    assert errors(joins(ada), "--since", "HEAD~") == expected


def contradicts(author):
    succeed(author, "update", "R-0001", "relation=contrasts")
    author.commit()


@pytest.mark.slow
def test_a_co_authors_change_outlasts_a_change_of_ours_that_git_never_had(ada):
    bo = joins(ada, "ash")
    contradicts(bo)
    succeed(ada, "update", "R-0001", "justification=Better.")
    ada.git("restore", ".")
    ada.pull(bo)
    cites(ada, "birch")
    assert [ada.records(name)[0]["relation"] for name in (LEDGER, EXPORT)] == ["contrasts"] * 2


@pytest.mark.slow
def test_a_co_authors_change_and_an_edit_by_hand_to_another_field_are_both_kept(ada):
    bo = joins(ada, "ash")
    contradicts(bo)
    edit(ada, ada.records(LEDGER)[0]["justification"], "Better.", LEDGER)
    ada.pull(bo)
    cites(ada, "birch")
    for name in (LEDGER, EXPORT):
        assert [ada.records(name)[0][field] for field in ("relation", "justification")] == [
            "contrasts",
            "Better.",
        ]


@pytest.mark.slow
def test_a_copied_ledger_of_unknown_age_overwrites_nothing(ada):
    backup = ada.read(LEDGER)
    contradicts(ada)
    bo = Author(clone(ada, "shallow", "--depth", "1").path)
    bo.write(LEDGER, backup)
    succeed(bo, "update", "R-0001", "justification=Better.")
    assert [bo.records(EXPORT)[0][field] for field in ("relation", "justification")] == [
        "contrasts",
        "Better.",
    ]
    assert "stale-export" in bo.rules()


@pytest.mark.slow
def test_exporting_again_by_hand_keeps_a_withdrawal_for_the_co_author(ada):
    bo = joins(ada, "ash")
    succeed(bo, "restore")
    succeed(ada, "withdraw", "R-0001", "--reason", "Misread.")
    succeed(ada, "export", EXPORT, "--force")
    ada.commit()
    bo.pull(ada)
    succeed(bo, "export", EXPORT, "--force")
    assert [bo.records(name)[0]["withdrawn"] for name in (LEDGER, EXPORT)] == ["Misread."] * 2


@pytest.mark.slow
def test_a_quote_from_paper_outlasts_any_number_of_writes_on_another_branch(ada, monkeypatch):
    monkeypatch.setattr(kept, "MOST_VERSIONS", 2)
    shutil.rmtree(ada.path / "sources")
    ada.git("switch", "-qc", "draft")
    succeed(ada, "update", "R-0001", "quote=Only the printed book has these words")
    for branch in ("main", "draft", "main"):
        for number in range(3):
            succeed(ada, "update", "R-0001", f"note=Round {number}.")
        ada.commit()
        ada.git("switch", "-q", branch)
        succeed(ada, "restore")
        assert (ada.quotes()["ash"] == QUOTES["ash"]) == (branch == "main")


@pytest.mark.slow
def test_one_author_on_two_computers_loses_neither_record(ada):
    laptop = joins(ada, *QUOTES)
    cites(laptop, "cedar")
    back(ada, CLAIMS["birch"], "birch")
    ada.git("restore", ".")
    ada.pull(laptop)
    succeed(ada, "restore")
    assert ada.quotes() == QUOTES


@pytest.mark.slow
def test_going_back_to_a_kept_version_takes_nothing_out_of_the_export(ada):
    bo = joins(ada, *QUOTES)
    cites(bo, "birch")
    ada.pull(bo)
    succeed(ada, "restore")
    succeed(ada, "restore", "--to", "2")
    assert (list(ada.ids(LEDGER)), list(ada.ids(EXPORT))) == (["ash"], ["ash", "birch"])


@pytest.mark.slow
def test_a_record_goes_back_into_the_export_when_its_sentence_does(ada):
    cites(ada, "birch")
    written = ada.read("paper.md")
    ada.git("reset", "-q", "--hard", "HEAD~")
    succeed(ada, "update", "R-0001", "note=One.")
    assert list(ada.ids(EXPORT)) == ["ash"]
    ada.write("paper.md", written)
    succeed(ada, "update", "R-0001", "note=Two.")
    assert list(ada.ids(EXPORT)) == ["ash", "birch"]


@pytest.mark.slow
def test_a_replaced_quote_cannot_go_into_the_export_as_a_reason(ada):
    new = "quote=The trial ran for four years on six wet meadows"
    result = ada.run("update", "R-0001", new, f"justification=It was: {QUOTES['ash']}")
    assert (result.status, "first flowers" in ada.read(EXPORT)) == (1, False)


@pytest.mark.slow
def test_another_branchs_record_is_no_task_here(ada):
    ada.git("switch", "-qc", "draft")
    cites(ada, "birch")
    ada.git("switch", "-q", "main")
    assert succeed(ada, "repair").out == "Nothing is open.\n"


@pytest.mark.slow
def test_a_co_authors_return_to_an_old_value_outlasts_a_change_of_ours_that_git_never_had(ada):
    contradicts(ada)
    bo = joins(ada, "ash")
    succeed(bo, "update", "R-0001", "relation=supports")
    bo.commit()
    succeed(ada, "update", "R-0001", "justification=Better.")
    ada.git("restore", ".")
    ada.pull(bo)
    cites(ada, "birch")
    assert [ada.records(name)[0]["relation"] for name in (LEDGER, EXPORT)] == ["supports"] * 2


@pytest.mark.slow
@pytest.mark.parametrize("is_staged", [False, True])
def test_a_change_that_git_never_had_outlasts_an_export_that_went_back(ada, is_staged):
    if is_staged:
        succeed(ada, "update", "R-0001", "relation=background")
        ada.git("add", "-A")
    succeed(ada, "update", "R-0001", "justification=Better.")
    ada.git("restore", ".")
    cites(ada, "birch")
    assert [ada.records(name)[0]["justification"] for name in (LEDGER, EXPORT)] == ["Better."] * 2


def rewrites(author):
    """Gives the record another sentence, claim and quote."""
    edit(author, CLAIMS["ash"], "The trial was long")
    succeed(
        author,
        "update",
        "R-0001",
        "claim=The trial was long.",
        "anchor.exact=The trial was long",
        "--by",
        "Bo",
    )
    succeed(author, "update", "R-0001", "quote=The trial ran for four years on six wet meadows")


@pytest.mark.slow
def test_a_record_that_a_co_author_rewrote_stays_one_record(ada):
    bo = joins(ada, "ash")
    rewrites(bo)
    bo.commit()
    ada.pull(bo)
    assert ada.is_green()
    succeed(ada, "restore")
    assert (ada.records(LEDGER), ada.is_green()) == (bo.records(LEDGER), True)


@pytest.mark.slow
def test_a_record_that_was_rewritten_on_a_branch_stays_one_record(ada):
    before = ada.records(LEDGER)
    ada.git("switch", "-qc", "draft")
    rewrites(ada)
    ada.commit()
    ada.git("switch", "-q", "main")
    succeed(ada, "restore")
    assert (ada.records(LEDGER), ada.is_green()) == (before, True)


@pytest.mark.slow
@pytest.mark.parametrize("is_committed", [False, True])
def test_two_records_of_one_author_and_work_that_got_one_id_are_both_kept(ada, is_committed):
    laptop = joins(ada, "ash")
    ada.git("switch", "-qc", "draft")
    back(ada, "brings flowering", claim="One.", quote="The trial ran for four years")
    ada.commit() if is_committed else ada.git("restore", ".")
    back(laptop, "Grazing brings", claim="Two.", quote="on six wet meadows beside the river")
    laptop.commit()
    ada.git("switch", "-q", "main")
    ada.pull(laptop)
    succeed(ada, "restore")
    if ada.git("merge", "draft", check=False).returncode:
        succeed(ada, "merge")
    succeed(ada, "restore")
    assert {one["claim"] for one in ada.records(LEDGER)[1:]} == {"One.", "Two."}


@pytest.mark.slow
@pytest.mark.parametrize("command", [("update", "--header", "notes=One."), ("export", EXPORT, "--force")])
def test_a_quote_that_reaches_the_export_late_is_confirmed_for_co_authors(ada, command):
    succeed(ada, "update", "R-0001", "quote=The trial ran for four years on six wet meadows")
    ada.git("restore", ".")
    succeed(ada, *command)
    ada.commit()
    assert ada.records(EXPORT)[0]["quote_hash"] == ada.records(LEDGER)[0]["quote_hash"]
    assert joins(ada).is_green()


@pytest.mark.slow
def test_a_rewriting_that_git_never_had_gives_way_to_a_co_authors_change(ada):
    bo = joins(ada, "ash")
    contradicts(bo)
    rewrites(ada)
    ada.git("restore", ".")
    ada.pull(bo)
    succeed(ada, "restore")
    assert ada.records(LEDGER) == bo.records(LEDGER)


@pytest.mark.slow
def test_a_record_that_gave_way_on_another_branch_gets_its_id_back(ada):
    bo = joins(ada, *QUOTES)
    cites(bo, "cedar")
    ada.git("switch", "-qc", "draft")
    cites(ada, "birch")
    ada.git("switch", "-q", "main")
    ada.pull(bo)
    succeed(ada, "restore")
    ada.commit()
    ada.git("switch", "-q", "draft")
    succeed(ada, "update", "R-0001", "note=One.")
    assert ada.ids(LEDGER)["birch"] == ada.ids(EXPORT)["birch"] == "R-0002"


@pytest.mark.slow
def test_discarding_an_accepted_rewording_leaves_nothing_red(ada):
    edit(ada, CLAIMS["ash"], "Grazing brings the flowering forward")
    succeed(ada, "reanchor", stdin="y\n")
    ada.git("reset", "-q", "--hard")
    assert ada.is_green()
