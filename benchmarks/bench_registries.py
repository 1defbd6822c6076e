"""What a lock file adds to the offline lint, and how near `verify` comes to the pace that the services allow.

`verify` asks the tests' stand-in on loopback, with no key. Those rows take about four minutes of waiting.
"""

import os
import random
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import Any
from unittest import mock

from benchmarks import harness
from benchmarks.harness import Row
from ledger_lint.checks.registries import LOCK_NAME
from ledger_lint.project.options import Options
from ledger_lint.registries import lock
from ledger_lint.registries.model import Answer, Facts, Work
from ledger_lint.workflows.verify.verifying import verify
from tests.registries.stand_in import ARXIV, CROSSREF, OPENALEX, PUBMED, SCHOLAR, Paper, Request, serving

REPLY_SECONDS = 0.4
SECONDS_A_REQUEST = {CROSSREF: 1.0, ARXIV: 3.0, PUBMED: 1 / 3, OPENALEX: 0.01, SCHOLAR: 6.0}
"""The documented limits without a key. Semantic Scholar promises none, and other clients keep to this one."""


def measure(scratch: Path) -> list[Row]:
    with mock.patch.dict(os.environ, XDG_CONFIG_HOME=str(scratch), LEDGER_LINT_CONTACT=""):
        return [*_with_a_lock_file(scratch), *_paces(scratch / "refs.bib")]


def _paces(file: Path) -> list[Row]:
    chance = random.Random(2)

    def papers(number: int, has: str = "", **fields: Any) -> list[Paper]:
        made = []
        for _ in range(number):
            serial = chance.randrange(10_000, 100_000)
            names: dict[str, Any] = {
                "doi": f"10.1234/{serial}",
                "pmid": str(serial),
                "arxiv": f"2003.{serial}",
            }
            identifiers = {kind: names[kind] for kind in has.split()}
            made.append(Paper(harness.words(chance, 8), **{"venue": "Oikos"} | fields | identifiers))
        return made

    mixed = papers(70, "doi") + papers(15, indexed_at=(OPENALEX,))
    mixed += papers(10, venue="ICLR", indexed_at=(SCHOLAR,)) + papers(5, indexed_at=())
    chance.shuffle(mixed)
    invented_last = papers(80, "doi") + papers(20, indexed_at=())
    return [
        _pace("100 references without identifiers", file, mixed, "", {CROSSREF: 100, SCHOLAR: 15}),
        _pace("the same, the last 20 invented", file, invented_last, "", {CROSSREF: 100, SCHOLAR: 20}),
        _pace("100 arXiv ids", file, papers(100, "arxiv", venue=None), "arxiv", {ARXIV: 1}),
        _pace("100 DOIs", file, papers(100, "doi pmid"), "doi", {CROSSREF: 2, OPENALEX: 1, PUBMED: 1}),
    ]


def _pace(name: str, file: Path, papers: list[Paper], cited_by: str, needed: dict[str, int]) -> Row:
    """`needed` counts the requests that cannot be done without. Python's start is not timed."""
    file.write_text("".join(_entry(number, paper, cited_by) for number, paper in enumerate(papers)))
    arrivals = defaultdict[str, list[float]](list)

    def answer_slowly(request: Request) -> None:
        arrivals[request.host].append(time.monotonic())
        time.sleep(REPLY_SECONDS)

    with serving(is_paced=True) as registries:
        registries.papers, registries.intercept = papers, answer_slowly
        start = time.monotonic()
        summary = verify([file], Options(), afresh=True).summary
        seconds = time.monotonic() - start
    real = sum(bool(paper.indexed_at) for paper in papers)
    if (summary["T1"], summary["not_found"]) != (real, len(papers) - real):
        raise SystemExit(f"{name}: {summary}")
    for host in (CROSSREF, ARXIV, SCHOLAR):
        if any(later - one < 0.95 * SECONDS_A_REQUEST[host] for one, later in pairwise(arrivals[host])):
            raise SystemExit(f"{name}: {host} was asked too quickly")
    allowed, slowest = max((number * SECONDS_A_REQUEST[host], host) for host, number in needed.items())
    detail = f"{seconds:.1f} s against {allowed:.0f} s at {slowest}"
    return Row(
        f"verify, over what the slowest service allows: {name}", seconds / allowed, detail, at_most=1.2
    )


def _entry(number: int, paper: Paper, cited_by: str) -> str:
    fields = {"title": paper.title, "author": " and ".join(paper.authors), "year": paper.year}
    fields["journal"] = paper.venue or "arXiv"
    fields |= {"doi": {"doi": paper.doi}, "arxiv": {"eprint": paper.arxiv}}.get(cited_by, {})
    return f"@article{{e{number}, {', '.join(f'{name} = {{{value}}}' for name, value in fields.items())}}}\n"


def _with_a_lock_file(scratch: Path) -> list[Row]:
    chance, records = random.Random(1), harness.make_records(200)
    answers = {}
    for record in records:
        doi, authors = f"doi:{record['doi']}", tuple(harness.words(chance, 6).title().split())
        work = Work((doi,), (harness.words(chance, 10),), authors, (2020,))
        answers[doi] = Answer("Crossref", "2026-01-31", work)
    plain, locked = harness.new_project(scratch / "no-lock"), harness.new_project(scratch / "lock")
    for folder in (plain, locked):
        harness.write_ledger(folder / "evidence.ledger.jsonl", records)
    (locked / LOCK_NAME).write_bytes(lock.render(Facts(answers, {})))
    without, with_ = harness.side_by_side(
        [harness.lint_command(plain), harness.lint_command(locked)], scratch
    )
    return [
        Row(
            "Lint of 200 records, with a lock file against without",
            with_ / without,
            f"{with_:.3f} s against {without:.3f} s",
        )
    ]
