"""Builders for ledgers and projects, shared by all tests."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest
import yaml

from ledger_lint import quote_hash
from ledger_lint.cli.main import main
from ledger_lint.ledger.signature import Signature

ROOT = Path(__file__).parents[1]
CORPUS = ROOT.parent / "shared" / "corpus"
COMMAND = [sys.executable, "-m", "ledger_lint"]
SUFFIXES = ("jsonl", "json", "yaml")
QUOTE = "Marsh orchids flowered eleven days earlier on the grazed plots than on the fenced ones"
AGENT = {"by_type": "agent", "by": "An agent", "model": "model-1"}
SIGNED = Signature("human", "An author", "2026-01-31")


def need(available, what):
    """Skip for a user who lacks something; under `.ci/run`, which provides it all, fail instead."""
    if not available:
        (pytest.fail if os.environ.get("REQUIRE_ALL_TESTS") else pytest.skip)(f"needs {what}")


def symlink(link, target):
    """Windows makes links only for a privileged user, and Wine only pretends to."""
    with suppress(OSError):
        link.symlink_to(target, target_is_directory=(link.parent / target).is_dir())
    need(link.is_symlink(), "symbolic links")


def corpus(name=""):
    """Other people's files, which cannot be installed: a machine that has `../shared` must use it."""
    if not CORPUS.parent.is_dir():
        pytest.skip("needs the corpus in ../shared")
    return CORPUS / name


def header(**changes):
    return {"schema_version": "0.4.0", "work": {"title": "Orchids", "type": "manuscript"}, **changes}


def record(number=1, **changes):
    """A valid record. A change to None removes the field; the hash follows the quote unless it is given."""
    quote = changes.get("quote", QUOTE)
    fields = {
        "id": f"R-{number:04}",
        "claim_id": f"C-{number:04}",
        "claim": "Grazing brings flowering forward.",
        "claim_type": "empirical",
        "contestable": True,
        "anchor": {"exact": "brings flowering forward"},
        "key": "orchids2020",
        "doi": "10.1234/orchids",
        "locator": {"page": 4},
        "quote": quote,
        "quote_hash": quote_hash(quote) if isinstance(quote, str) else None,
        "relation": "supports",
        "justification": "It compares both treatments.",
        "retrieved_via": "pdf",
        "provenance": {"by_type": "human", "by": "An author", "date": "2026-01-31"},
    }
    return {key: value for key, value in (fields | changes).items() if value is not None}


def draft(**changes):
    """A record as it is handed to the write path."""
    return record(**{"id": None, "claim_id": None, "quote_hash": None, "provenance": None, **changes})


def analysis(number=1, derived_from=None, **changes):
    """A record of the work's own result, which needs format 0.5."""
    report = {"path": "results/fit.txt", "sha256": "a" * 64, "locator": "line 2"}
    own = {"evidence_type": "analysis_output", "analysis": {"report": report}, "derived_from": derived_from}
    return record(number, **{"doi": None, "locator": None, **own, **changes})


def dump(suffix, records, head=None):
    """A ledger's text, written by other code than ours. `head=False` leaves the header out."""
    head = header() if head is None else head
    records = json.loads(json.dumps(records))
    if suffix in ("jsonl", "ndjson"):
        lines = [{"ledger": head}] * bool(head) + records
        return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    value = {"ledger": head, "records": records} if head else records
    if suffix == "json":
        return json.dumps(value, indent=2, ensure_ascii=False) + "\n"
    return yaml.safe_dump(value, sort_keys=False, allow_unicode=True, width=1000)


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Folder:
    def __init__(self, path):
        self.path = path
        path.mkdir(parents=True, exist_ok=True)

    def write(self, name, content):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def ledger(self, name, records, head=None):
        return self.write(name, dump(name.rpartition(".")[2], records, head))

    def records(self, name):
        """A ledger's records, read by other code than ours."""
        text = self.read(name).lstrip("\ufeff")
        if name.endswith(".jsonl"):
            lines = [json.loads(line) for line in text.split("\n") if line.strip()]
            return [line for line in lines if "ledger" not in line]
        value = json.loads(text) if name.endswith(".json") else yaml.safe_load(text)
        return value["records"] if isinstance(value, dict) else value

    def run(self, *arguments, stdin=""):
        """Run the command in this process, from the current folder."""
        out, err = io.StringIO(), io.StringIO()
        given = io.TextIOWrapper(io.BytesIO(stdin if isinstance(stdin, bytes) else stdin.encode()), "utf-8")
        with redirect_stdout(out), redirect_stderr(err), mock.patch.object(sys, "stdin", given):
            status = main([str(argument) for argument in arguments])
        return Result(status, out.getvalue(), err.getvalue())

    def lint(self, *arguments):
        result = self.run("check", "--format", "json", *arguments)
        assert result.status != 2, result.err
        return result.json

    def rules(self, *arguments):
        """The rule of each finding, in order."""
        return [finding["rule"] for finding in self.lint(*arguments)["findings"]]

    def git(self, *arguments, check=True):
        done = subprocess.run(["git", *arguments], cwd=self.path, capture_output=True, encoding="utf-8")
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def commit(self, message="Change"):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
