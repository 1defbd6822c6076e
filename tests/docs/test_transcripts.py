"""The transcripts that the manual shows, run for real."""

import re
import shlex

from tests.checks.history.helpers import NAME, diverge, evidence
from tests.checks.manuscript.papers import tex
from tests.support import ROOT


def transcripts(page):
    """Each documented command's arguments, with the output shown for it."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    found = re.findall(r"(?ms)^```console\n\$ ledger-lint([^\n]*)\n(.*?)^```", text)
    return [(shlex.split(arguments), output.splitlines()) for arguments, output in found]


def shows(repo, transcript):
    arguments, expected = transcript
    result = repo.run(*arguments)
    assert [line for line in expected if line not in result.out.splitlines()] == [], result
    return result.status


def test_getting_started(repo):
    init, export, lint, citations = transcripts("getting-started.md")
    body = "".join(f"Fact {number} is known \\cite{{old}}. " for number in range(120))
    repo.write("refs.bib", "@article{old, title={Old}}\n@article{ash2020, title={Ash}, doi={10.1234/ash}}\n")
    repo.write("paper.tex", tex(body))
    assert shows(repo, init) == 0
    new = "Grazing brings flowering forward by 11 days \\cite{ash2020}."
    repo.write("paper.tex", tex(body + "\n" * 38 + new))
    assert (shows(repo, lint), shows(repo, citations), shows(repo, export)) == (1, 0, 0)


def test_ledgers_under_git(repo):
    since, merge, install = transcripts("git.md")
    base = [evidence(7, relation="contrasts"), evidence(41, claim_id="C-0030")]
    ours, theirs = ([*base, evidence(42, side, claim_id="C-0031")] for side in ("ours", "theirs"))
    diverge(repo, base, ours, theirs)
    repo.git("checkout", "-q", "side")
    repo.write("paper.tex", "\n" * 87 + "% C-0031\n")
    repo.commit()
    repo.git("checkout", "-q", "main")
    repo.git("merge", "side", check=False)
    assert shows(repo, merge) == shows(repo, install) == 0
    repo.commit()
    repo.ledger(NAME, repo.records(NAME)[1:])
    assert shows(repo, since) == 1
