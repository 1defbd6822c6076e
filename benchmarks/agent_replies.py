"""Prints what backing a citation costs an agent in replies: `python -m benchmarks.agent_replies FOLDER`.

The folder is that of `passages_accuracy`. Its real citing sentences make a paper, which an agent backs as the
server's instructions say. It knows the right passage when it sees it, and takes the first if it sees none.
"""

import os
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.harness import Record, new_project
from benchmarks.sources_accuracy import read_cases
from ledger_lint.text.folding import fold
from tests.server.client import connect
from tests.support import AGENT

_LEDGER = "evidence.ledger.jsonl"
_CITATIONS, _BATCH = 40, 10
_JUDGED = {"claim_type": "empirical", "relation": "supports", "justification": "It says so."}


def back_all(agent: Any, ledger: str, backs: Callable[[str, str], bool] = lambda key, text: True) -> Record:
    """Returns the closing lint. `backs` says whether a passage of a key's source backs its sentence."""
    drafts = []
    for gap in agent.call("list_citations", path=ledger)["citations"]:
        asked = {"path": ledger, "key": gap["key"]}
        found = agent.call("search_source", **asked, query=gap["sentence"])
        passage = next((one for one in found if backs(gap["key"], one["text"])), found[0])
        if "context" in passage:
            agent.call("search_source", **asked, query=passage["text"], limit=1)
        locator = {"page": passage["page"]} if "page" in passage else {"section": "Results"}
        evidence = {"quote": passage["text"], "locator": locator, "retrieved_via": "pdf"}
        drafts.append(gap["draft"] | {"claim": gap["draft"]["anchor"]["exact"]} | evidence | _JUDGED)
    for start in range(0, len(drafts), _BATCH):
        agent.call("add_records", path=ledger, records=drafts[start : start + _BATCH], provenance=AGENT)
    report: Record = agent.call("lint", path=ledger)
    return report


def _write_paper(passages: Path, project: Path) -> dict[str, list[str]]:
    """By key, the letters of the sentences that back its citation."""
    papers = {one["paper"]: one["sentences"] for one in read_cases(passages / "papers.jsonl")}
    every = read_cases(passages / "queries.jsonl")
    queries = {f"work{at}": one for at, one in enumerate(every[:: len(every) // _CITATIONS][:_CITATIONS])}
    (project / "sources").mkdir()
    paper, entries = "---\nbibliography: refs.bib\n---\n", ""
    for key, one in queries.items():
        (project / "sources" / f"{key}.txt").write_text("\n\n".join(papers[one["paper"]]), "utf-8")
        sentence = re.sub(r"[\[\]@]", "", one["query"]).rstrip(". ")
        paper += f"\n{sentence} [@{key}].\n"
        entries += f"@article{{{key}, doi={{10.1234/{key}}}}}\n"
    (project / "paper.md").write_text(paper, "utf-8")
    (project / "refs.bib").write_text(entries, "utf-8")
    return {key: [fold(papers[one["paper"]][at]) for at in one["gold"]] for key, one in queries.items()}


def main(corpus: Path, project: Path) -> None:
    gold = _write_paper(corpus / "passages", project)
    with connect(project) as agent:
        work = {"title": "A paper", "type": "manuscript", "location": "paper.md"}
        agent.call("create_ledger", path=_LEDGER, work=work)
        back_all(agent, _LEDGER, lambda key, text: fold(text) in gold[key])
    print("| Replies of | Characters a citation |\n|---|---|")
    for name, total in [*agent.characters.items(), ("All", agent.characters.total())]:
        print(f"| {name} | {total / len(gold):,.0f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LEDGER_LINT_CACHE_DIR"] = str(Path(scratch, "cache"))
        main(Path(sys.argv[1]), new_project(Path(scratch, "paper").resolve()))
