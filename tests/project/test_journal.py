"""A write to several files that fails or stops halfway. Killing real writers is in `test_durability`."""

import json
import os
from hashlib import sha256

import pytest
from hypothesis import given

from ledger_lint import files
from ledger_lint.errors import LedgerLintError
from ledger_lint.project import journal
from tests.document.samples import damaged
from tests.fuzzing import bounded, chances, with_odd_values
from tests.support import dump, record


class Killed(BaseException):
    pass


def replacements(folder):
    return [
        journal.Replacement(folder.write(name, b"old"), b"old", b"new") for name in ("a.jsonl", "sub/b.jsonl")
    ]


def fail_once_at(monkeypatch, name, error):
    rename_over = files.rename_over

    def failing(staged, file):
        if file.name == name:
            monkeypatch.setattr(files, "rename_over", rename_over)
            raise error
        rename_over(staged, file)

    monkeypatch.setattr(files, "rename_over", failing)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.path.rglob("*") if file.is_file()}


def test_a_file_that_cannot_be_replaced_puts_the_others_back(folder, monkeypatch):
    fail_once_at(monkeypatch, "b.jsonl", PermissionError(13, "Access is denied"))
    with pytest.raises(LedgerLintError, match=r"b\.jsonl.*Nothing was changed"):
        journal.replace_together(replacements(folder))
    assert contents(folder) == {"a.jsonl": b"old", "b.jsonl": b"old"}


def test_a_file_that_was_saved_meanwhile_stops_the_whole_write(folder):
    wanted = replacements(folder)
    folder.write("sub/b.jsonl", b"saved")
    assert not journal.replace_together(wanted)
    assert contents(folder) == {"a.jsonl": b"old", "b.jsonl": b"saved"}


@pytest.mark.parametrize(("saved", "expected"), [(b"old", b"new"), (b"edited", b"edited")])
def test_a_half_done_write_is_finished_but_not_over_an_edit(folder, monkeypatch, saved, expected):
    fail_once_at(monkeypatch, "b.jsonl", Killed())
    with pytest.raises(Killed):
        journal.replace_together(replacements(folder))
    assert journal.settle(folder.write("sub/b.jsonl", saved))
    assert contents(folder) == {"a.jsonl": b"new", "b.jsonl": expected}


@pytest.mark.parametrize("listed", ["../outside.txt", "//host/share/a", "\0", 7])
def test_a_planted_note_changes_no_other_file(folder, listed):
    outside = folder.write("../outside.txt", b"kept")
    folder.write("a.jsonl", dump("jsonl", [record()]))
    digest = sha256(b"kept").hexdigest()
    note = {"version": 1, "files": {"a.jsonl": digest, listed: digest} if listed != 7 else listed}
    folder.write(".a.jsonl.ledger-lint-pending", json.dumps(note))
    assert folder.rules() == []
    assert (outside.read_bytes(), os.listdir(folder.path)) == (b"kept", ["a.jsonl"])


def test_a_note_that_is_nested_endlessly_is_dropped(folder):
    folder.write("a.jsonl", dump("jsonl", [record()]))
    folder.write(".a.jsonl.ledger-lint-pending", "[" * 100_000)
    assert (folder.rules(), os.listdir(folder.path)) == ([], ["a.jsonl"])


@pytest.mark.fuzz
@bounded
@given(chances)
def test_any_note_is_settled_and_leaves_each_file_whole(folder, chance):
    note = {"version": 1, "files": dict.fromkeys(["a.jsonl", "b.jsonl"], sha256(b"old").hexdigest())}
    for name in note["files"]:
        folder.write(name, b"old")
        odd = chance.choice([damaged(chance, json.dumps(note)), json.dumps(with_odd_values(chance, note))])
        folder.write(f".{name}.ledger-lint-pending", odd)
    folder.write(".b.jsonl.ledger-lint-next", b"new")
    assert journal.settle(folder.path / "a.jsonl")
    assert not journal.settle(folder.path / "a.jsonl")
    assert folder.read("a.jsonl") == "old" and folder.read("b.jsonl") in ("old", "new")
