"""The getting-started page with no option set, under real pre-commit: no source text is pushed."""

import io
import subprocess
import zipfile

import pytest

from ledger_lint.text.folding import bare_letters
from tests.checks.manuscript.papers import tex
from tests.cli.terminal import at_terminal
from tests.papers_in_git import add_remote, attempt, clone, install, use_this_environment
from tests.registries.full_text import FullText
from tests.registries.stand_in import serving
from tests.sources.support import FINDING, article, entry

SENTENCE = "Grazing brings flowering forward"


def everything_in(remote):
    """Every object that the remote has, unpacked, as bare letters."""
    listing = remote.git("cat-file", "--batch-all-objects", "--batch-check=%(objectname)").stdout.split()
    texts = []
    for id in listing:
        data = subprocess.run(["git", "cat-file", "-p", id], cwd=remote.path, capture_output=True).stdout
        if zipfile.is_zipfile(io.BytesIO(data)):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                data = b"".join(map(archive.read, archive.namelist()))
        texts.append(data.decode("utf-8", "replace"))
    return bare_letters(" ".join(texts))


@pytest.mark.slow
def test_every_default_publishes_no_source_text_and_needs_no_extra_command(repo, monkeypatch, tmp_path):
    use_this_environment(monkeypatch, tmp_path)
    repo.git("config", "user.name", "Me")
    repo.write("refs.bib", entry("ash2020", author="Ash, Ada"))
    repo.write("paper.tex", tex(f"{SENTENCE} \\cite{{ash2020}}."))
    remote = add_remote(repo)
    install(repo, "pre-commit", "pre-commit", "pre-push")

    def then_commit(*arguments):
        assert not arguments or (result := repo.run(*arguments)).status == 0, result
        repo.git("add", "-A")
        is_done, said = attempt(repo, "commit", "--allow-empty", "-m", "Work")
        assert is_done, (arguments, said)

    with at_terminal("init") as terminal:
        terminal.answer("")
    then_commit()
    with serving() as registries:
        registries.add(doi="10.1234/ash", authors=("Ash",))
        FullText(registries).in_pmc("10.1234/ash", article())
        then_commit("source", "fetch")
        with at_terminal("add") as terminal:
            terminal.press(*"1s2\n")
        then_commit()
        then_commit("verify")
    repo.write("paper.tex", tex(f"{SENTENCE} in marshes \\cite{{ash2020}}."))
    with at_terminal("repair") as terminal:
        terminal.press("y")
    then_commit()
    repo.write("paper.html", f"<p>{SENTENCE} in marshes (Ash 2020).</p>")
    assert repo.run("withdraw", "R-0001", "--reason", "Unsure.").status == 0
    for command in (
        "withdraw --undo R-0001",
        "update R-0001 relation=partially_supports",
        "source confirm",
        "export journal.jsonl",
        "export --to ai-evidence evidence.json",
        "summary summary.html",
        "embed paper.html with-evidence.html",
        "relink with-evidence.html sources",
        "check --fix --output report.txt",
        "upgrade",
        "restore",
    ):
        then_commit(*command.split())

    is_pushed, said = attempt(repo, "push", "--all", "origin")
    assert is_pushed, said
    published, quote = everything_in(remote), bare_letters(FINDING)
    assert bare_letters(SENTENCE) in published and quote in bare_letters(repo.read("evidence.ledger.jsonl"))
    assert [start for start in range(len(quote) - 23) if quote[start : start + 24] in published] == []
    assert bare_letters("Voles were rare") not in published
    assert repo.lint(clone(repo).path)["summary"]["citations_backed"] == 1
