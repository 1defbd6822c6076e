"""What lies beyond a limit is refused in a few words. The limits are made small here."""

import json

import pytest
from mcp.shared.exceptions import MCPError

from ledger_lint import limits
from tests.output.embed.papers import paper
from tests.server.client import connect
from tests.support import QUOTE, header, record

SENTENCE = "Grazing brings flowering forward. "
PICTURE = "data:image/png;base64," + "iVBORw0K" * 200_000
TOO_LARGE = "is larger than 1 MB"


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    for name in (
        "MANUSCRIPT",
        "WEB_PAGE",
        "BIBLIOGRAPHY",
        "SOURCE_TEXT",
        "PAPER_TO_EMBED",
        "REQUEST",
        "LEDGER",
    ):
        monkeypatch.setattr(limits, name, limits.MB)


def lint_of(folder, name, text):
    folder.write(name, text)
    folder.ledger("a.jsonl", [record()], header(work={"title": "A", "type": "manuscript", "location": name}))
    return folder.run("-v").out


def notebook(source, output):
    return json.dumps({"cells": [{"cell_type": "markdown", "source": source, "outputs": [output]}]})


def test_the_parts_of_a_manuscript_count_together(folder):
    for part in "ab":
        folder.write(f"{part}.tex", f"% {'word ' * 120_000}\n")
    assert f"with b.tex, the manuscript's text {TOO_LARGE}" in lint_of(folder, "p.tex", r"\input{a}\input{b}")
    assert TOO_LARGE in lint_of(folder, "p.ipynb", notebook(SENTENCE * 40_000, ""))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["p.md", "p.html", "p.ipynb"])
def test_pictures_scripts_and_results_are_not_text(folder, name):
    text = {
        "p.md": f"{SENTENCE}\n\n![]({PICTURE})\n",
        "p.html": f'<p>{SENTENCE}<img src="{PICTURE}"><script>{"a < 1; " * 200_000}</script>',
        "p.ipynb": notebook(SENTENCE, "0.5, " * 300_000),
    }[name]
    assert "larger than" not in lint_of(folder, name, text)
    assert name != "p.html" or folder.run("embed", name, "copy.html").status == 0


def test_a_source_a_bibliography_and_records_beyond_their_limits(folder):
    folder.write("sources/orchids2020.txt", QUOTE * 20_000)
    folder.write("refs.bib", " " * 1_000_001)
    said = lint_of(folder, "p.md", f"---\nbibliography: refs.bib\n---\n{SENTENCE[:-2]} [@orchids2020].")
    assert f"refs.bib {TOO_LARGE}" in said and f"orchids2020.txt {TOO_LARGE}" in said.replace("`", "")
    assert TOO_LARGE in folder.run("verify", "refs.bib").err
    assert TOO_LARGE in folder.run("add", stdin=" " * 1_000_001).err
    folder.ledger("a.jsonl", [record()] * 3000)
    assert TOO_LARGE in folder.run().out


@pytest.mark.parametrize("format", ["html", "pdf", "docx"])
def test_a_paper_beyond_the_limit_gets_no_copy(folder, format):
    folder.ledger("a.jsonl", [record()])
    content = (
        paper("pdf", SENTENCE) + b" " * limits.MB if format == "pdf" else paper(format, SENTENCE * 40_000)
    )
    folder.write(f"paper.{format}", content)
    assert TOO_LARGE in folder.run("embed", f"paper.{format}", f"copy.{format}").err
    assert not (folder.path / f"copy.{format}").exists()


@pytest.mark.slow
def test_the_server_refuses_a_large_request_and_repeats_no_long_one(folder):
    with connect() as agent:
        assert TOO_LARGE in agent.refusal("find_records", path="a" * 1_000_001)
        assert len(agent.refusal("find_records", path="a " * 400_000 + ".jsonl")) < 2000
        for method in ("read_resource", "get_prompt"):
            with pytest.raises(MCPError, match=r"^A name or an address is longer than 5,000 characters\.$"):
                agent.ask(method, "ledger-lint://rules/" + "a" * 100_000)


def test_a_ledger_too_large_to_change_is_left_as_it_is(folder, monkeypatch):
    monkeypatch.setattr(limits, "LEDGER_TO_CHANGE", 100)
    before = folder.ledger("a.jsonl", [record()]).read_bytes()
    assert "too large to change" in folder.run("update", "R-0001", "note=Read.").err
    assert (folder.path / "a.jsonl").read_bytes() == before
