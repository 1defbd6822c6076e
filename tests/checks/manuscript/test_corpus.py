"""Published papers. Their anchors are cut from pandoc's rendering, which shares no code with ours."""

import json
import random
import re
import shutil
import subprocess

import pytest

from ledger_lint.manuscript.claims.anchors import Anchor, Finder
from ledger_lint.manuscript.readers.read import read_manuscript
from ledger_lint.tree import Tree
from tests.checks.manuscript.papers import head
from tests.support import QUOTE, corpus, need, record

MAINS = {
    "jupyter-quarto": "index.ipynb",
    "latex-biblatex-multicite": "chapters/04.elsweilerhuber.tex",
    "latex-custom-macro": "paper.tex",
    "latex-french": "main.tex",
    "manubot": "content",
    "myst": "00_index.md",
    "quarto-includes": "paper/preprint/paper/paper.qmd",
    "typst": "paper.typ",
}
PARENTHETICAL, TEXTUAL, UNRENDERED = "\ue000", "\ue001", "\ue002"
STYLES = [("", ""), ("(Ash et al. 2020; Birch and Elm 2019)", "Ash et al. (2020)"), ("[3, 4]", "Ash [3]")]


def completed(draft):
    """With a quote that holds the sentence's figures, as a true one would."""
    figures = re.findall(
        r"\S*[0-9]\S*|\b(?:two|twenty)\b", f"{draft['anchor']['exact']} {draft.get('claim')}"
    )
    return {"doi": None, "no_identifier_reason": "None.", "quote": " ".join([QUOTE, *figures]), **draft}


@pytest.mark.slow
@pytest.mark.parametrize("name", MAINS)
def test_a_paper_is_adopted_and_its_drafts_cover_every_citation(repo, name):
    shutil.copytree(
        corpus("manuscripts") / name, repo.path, dirs_exist_ok=True, copy_function=shutil.copyfile
    )
    for folder in (repo.path, *filter(lambda path: path.is_dir(), repo.path.rglob("*"))):
        folder.chmod(0o755)
    total = len(read_manuscript(Tree(), repo.path / MAINS[name], [repo.path]).citations)
    out = repo.run("init").out
    assert f"Manuscript: {MAINS[name]}\n" in out
    assert f"and its export (0 records); {total} citations: {total} open" in out
    assert "unknown-key" not in repo.read("ledger-lint.baseline.json")
    listed = repo.run("citations", MAINS[name], "--format", "json").json["citations"]
    drafts = [completed(one["draft"]) for one in listed if "draft" in one]
    repo.ledger(
        "drafts.jsonl", [record(number, **one) for number, one in enumerate(drafts, 1)], head(MAINS[name])
    )
    report = repo.lint("--ignore", "quote-unconfirmed")
    assert [one for one in report["findings"] if one["rule"] != "bad-identifier"] == []
    assert report["summary"]["citations_covered"] == total


def wording(node):
    if isinstance(node, list):
        return "".join(map(wording, node))
    kind, content = (node.get("t"), node.get("c")) if isinstance(node, dict) else ("Note", None)
    if kind == "Cite":
        return TEXTUAL if content[0][0]["citationMode"]["t"] == "AuthorInText" else PARENTHETICAL
    if kind in ("RawInline", "Image", "Math"):
        return UNRENDERED
    if kind in ("Space", "SoftBreak", "LineBreak", "Note"):
        return "" if kind == "Note" else " "
    return content if kind == "Str" else content[1] if kind == "Code" else wording(content)


def paragraphs(node):
    if isinstance(node, dict) and node.get("t") in ("Para", "Plain"):
        yield wording(node["c"])
    for child in node if isinstance(node, list) else [node.get("c")] if isinstance(node, dict) else ():
        yield from paragraphs(child)


def citing_sentences(manuscript, folder):
    """Left out are those with markup that pandoc does not render."""
    need(shutil.which("pandoc"), "pandoc")
    format = {".tex": "latex", ".ipynb": "ipynb+citations"}.get(manuscript.main.suffix)
    parts = (
        [manuscript.main] if format else [one for one in manuscript.files if one.suffix in (".md", ".qmd")]
    )
    # Pandoc drops a macro that it does not know, and its argument with it.
    prelude = "".join(f"\\newcommand{{\\{name}}}[1]{{#1}}" for name in ("ili", "isi", "iai"))
    command = ["pandoc", "--from", format or "markdown", "--to", "json", *["-"] * (format == "latex"), *parts]
    tree = json.loads(
        subprocess.run(command, input=prelude.encode(), cwd=folder, capture_output=True, check=True).stdout
    )
    sentences = (re.split(r"(?<=[a-z\ue000][.?!])\s+(?=[A-Z])", one) for one in paragraphs(tree["blocks"]))
    return [
        sentence
        for paragraph in sentences
        for sentence in paragraph
        if re.search("[\ue000\ue001]", sentence)
        and len(re.findall(r"[a-z]{3} ", sentence)) > 5
        and not re.search(r"\ue002|:::|\{\{|\{fig|url:", sentence)
    ]


@pytest.mark.parametrize("name", sorted(MAINS.keys() - {"typst"}))
@pytest.mark.slow
def test_rendered_wording_is_found_and_changed_wording_is_not(name):
    folder = corpus("manuscripts") / name
    manuscript = read_manuscript(Tree(), folder / MAINS[name], [folder])
    finder, chance = Finder(manuscript), random.Random(1)
    sentences = citing_sentences(manuscript, folder)
    assert len(sentences) > 10
    lost, unnoticed = [], []
    for sentence in sentences:
        start = chance.randrange(max(len(sentence.split()) - 8, 1))
        word = chance.choice(list(re.finditer(r"(?<= )[a-z]{3,}(?= )", sentence)))
        changed = f"{sentence[: word.start()]}zebra{sentence[word.end() :]}"
        for parenthetical, textual in STYLES:
            printed = str.maketrans({PARENTHETICAL: parenthetical, TEXTUAL: textual})
            for exact in (sentence, " ".join(sentence.split()[start : start + 9])):
                lost += [] if finder.find(Anchor(exact.translate(printed))).places else [exact]
            unnoticed += [changed] if finder.find(Anchor(changed.translate(printed))).places else []
    assert (lost, unnoticed) == ([], [])
