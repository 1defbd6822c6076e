"""What Windows does differently: code pages, a shell that expands nothing, and files that are held open."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ledger_lint import files
from ledger_lint.cli.group import expanded
from ledger_lint.errors import LedgerLintError
from ledger_lint.project import journal
from tests.support import COMMAND, draft, record

WORDS = "Łąki 湿地 café"
ADVICE = "if another program has the file open, close it and try again"
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="only Windows guards a file that is open")


def piped(*arguments, stdin=b""):
    """With the code page that Python gives a pipe on Windows."""
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    return subprocess.run([*COMMAND, *arguments], input=stdin, capture_output=True, env=environment)


@pytest.mark.parametrize("arguments", [[], ["--format", "github"], ["find", "R-0001"]])
def test_piped_output_is_utf8_with_plain_line_ends(folder, arguments):
    folder.ledger(f"{WORDS}.jsonl", [record(doi=None, claim=WORDS)])
    done = piped(*arguments)
    assert WORDS.encode() in done.stdout and b"\r" not in done.stdout


@pytest.mark.parametrize("arguments", [[f"{WORDS}.jsonl"], ["--format", WORDS]])
def test_our_errors_and_those_of_click_are_utf8(folder, arguments):
    done = piped(*arguments)
    assert done.returncode == 2 and WORDS.encode() in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_piped_record_is_stored_as_it_was_written(folder, codec):
    folder.ledger("a.jsonl", [])
    given = json.dumps(draft(claim=WORDS), ensure_ascii=False).encode(codec)
    assert piped("add", "a.jsonl", "--by", "Me", stdin=given).returncode == 0
    assert folder.records("a.jsonl")[0]["claim"] == WORDS


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "is_moved"), [("\ufeffy\r\n".encode(), True), (b"\x81\xff\r\n", False)])
def test_a_piped_answer_is_read_as_utf8(folder, answer, is_moved):
    anchor = {"exact": "Grazing brings the flowering of marsh orchids forward"}
    head = {
        "schema_version": "0.4.0",
        "work": {"title": "Orchids", "type": "manuscript", "location": "a.tex"},
    }
    folder.write("a.tex", r"Grazing brings the flowering of wild orchids forward \cite{orchids2020}.")
    folder.ledger("a.jsonl", [record(anchor=anchor)], head)
    done = piped("reanchor", stdin=answer)
    assert (done.stderr, b"[y/N]" in done.stdout) == (b"", True)
    assert (folder.records("a.jsonl")[0]["anchor"] != anchor) == is_moved


@pytest.mark.slow
@pytest.mark.parametrize("prose", ["~50% of the plots", "It costs $$ and %PATH%", "Why not?"])
def test_prose_on_the_command_line_is_stored_as_typed(folder, prose):
    folder.ledger("a.jsonl", [record()])
    assert piped("withdraw", "a.jsonl", "R-0001", "--reason", prose).returncode == 0
    assert folder.records("a.jsonl")[0]["withdrawn"] == prose


def test_wildcards_and_the_home_folder_are_expanded(folder):
    for name in ("b[1].jsonl", "a[1].jsonl", "a1.jsonl"):
        folder.write(name, "")
    assert expanded("*[1].jsonl") == ["a[1].jsonl", "b[1].jsonl"]
    assert [Path(one) for one in expanded("~/a.jsonl")] == [Path.home() / "a.jsonl"]
    for word in ("a[1].jsonl", "*.yaml", "~50% of $HOME and %PATH%", "Why?", ""):
        assert expanded(word) == [word]


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the shell expands wildcards")
def test_the_command_takes_wildcards(folder):
    folder.ledger("a.jsonl", [record(doi=None)])
    assert b"a.jsonl:2:1: error[missing-identifier]" in piped("*.jsonl").stdout


def write_one(first, second):
    files.replace_atomically(second, b"new")


def write_both(first, second):
    journal.replace_together([journal.Replacement(file, b"old", b"new") for file in (first, second)])


def refusal(folder, write):
    with pytest.raises(LedgerLintError) as raised:
        write(folder.path / "a", folder.path / "b")
    assert {file.name: file.read_bytes() for file in folder.path.iterdir()} == {"a": b"old", "b": b"old"}
    return str(raised.value)


@pytest.mark.slow
@pytest.mark.parametrize("write", [write_one, write_both])
@pytest.mark.parametrize(("number", "advice"), [(errno.EACCES, f"; {ADVICE}"), (errno.ENOSPC, "")])
def test_only_denied_access_suggests_closing_the_other_program(folder, monkeypatch, write, number, advice):
    def replace(old, new, replace=os.replace):
        if new.name == "b":
            raise OSError(number, "Refused")
        replace(old, new)

    folder.write("a", "old")
    folder.write("b", "old")
    monkeypatch.setattr(os, "replace", replace)
    assert refusal(folder, write) == f"cannot write b: Refused{advice}. Nothing was changed."


@windows_only
@pytest.mark.parametrize("write", [write_one, write_both])
def test_writing_to_a_file_that_is_really_open(folder, write):
    folder.write("a", "old")
    with folder.write("b", "old").open("rb"):
        assert ADVICE in refusal(folder, write)


@windows_only
def test_reading_a_file_that_another_program_keeps_to_itself(folder):
    import _winapi

    ledger = folder.ledger("a.jsonl", [record()])
    handle = _winapi.CreateFile(str(ledger), _winapi.GENERIC_WRITE, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        result = folder.run("check", "a.jsonl")
    finally:
        _winapi.CloseHandle(handle)
    assert result.status == 2 and ADVICE in result.err


def test_a_read_only_file_is_not_blamed_on_another_program(folder):
    folder.write("a", "old")
    folder.write("b", "old").chmod(0o444)
    assert refusal(folder, write_one) == "cannot write b: the file is read-only. Nothing was changed."
