"""The transcripts that the manual shows, run for real."""

import re
import shlex

import pytest

from tests.checks.history.helpers import NAME, diverge, evidence
from tests.checks.manuscript.papers import tex
from tests.cli.terminal import at_terminal
from tests.docs.test_pages import text_of
from tests.registries.full_text import FullText
from tests.registries.stand_in import Response, serving
from tests.sources.support import article, citing, entry


def transcripts(page):
    """Each documented command's arguments, with the output shown for it."""
    text = text_of(f"docs/{page}")
    found = re.findall(r"(?ms)^```console\n\$ ledger-lint([^\n]*)\n(.*?)^```", text)
    return [(shlex.split(arguments), output.splitlines()) for arguments, output in found]


def shows(repo, transcript):
    arguments, expected = transcript
    result = repo.run(*arguments)
    assert [line for line in expected if line not in (result.err + result.out).splitlines()] == [], result
    return result.status


@pytest.mark.slow
def test_an_authors_first_record(repo):
    init, fetch, (repair, walk), later = transcripts("authors.md")
    body = "Grazing brings flowering forward \\cite{ash2020}. "
    body += "".join(f"Fact {number} is known \\cite{{old1987}}. " for number in range(119))
    repo.write("refs.bib", entry("ash2020") + entry("old1987", "10.1234/old", "Old"))
    repo.write("paper.tex", tex(body))
    repo.git("config", "user.name", "Me")
    assert shows(repo, init) == 0
    with serving() as registries:
        FullText(registries).in_pmc("10.1234/ash", article())
        assert shows(repo, fetch) == 0
    with at_terminal(*repair) as terminal:
        screen = " ".join([terminal.screen, *map(terminal.press, "1s2\n")])
    parts = (" ".join(part.split()) for line in walk for part in line.split("..."))
    assert [part for part in parts if part not in screen] == []
    assert "120 citations: 1 backed, 119 open" in repo.run().out
    repo.commit()
    repo.write("paper.tex", tex(body + "\n" * 38 + "Voles were rare on the meadows \\cite{ash2020}."))
    assert shows(repo, later) == 1


@pytest.mark.slow
def test_getting_sources_and_finding_passages(repo):
    listing, search = transcripts("sources.md")
    voles = "The winter diet of water voles"
    citing(
        repo, entry("ash2020"), entry("birch2019", None, voles), entry("cedar2021", "10.1234/cedar", "Moles")
    )
    repo.write("sources/Birch (2019).pdf", article(None, voles))
    with serving() as registries:
        web = FullText(registries)
        web.in_pmc("10.1234/ash", article())
        web.at("10.1234/cedar", "press.example/a.pdf", Response(403))
        assert repo.run("source", "fetch").status == shows(repo, listing) == shows(repo, search) == 0


def test_ledgers_under_git(repo):
    since, merge, install = transcripts("maintainers.md")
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
