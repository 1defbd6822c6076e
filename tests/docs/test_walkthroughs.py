"""The pages on Word, Overleaf, a submitted PDF and refused commits, followed step by step."""

import zipfile

import pytest

from ledger_lint.output.rule_examples import project
from tests.checks.manuscript.papers import tex
from tests.checks.manuscript.test_word import paragraph
from tests.cli.terminal import at_terminal
from tests.docs.test_commands import commands
from tests.docs.test_pages import blocks
from tests.output.summary.refereeing import submitted
from tests.registries.stand_in import serving
from tests.sources.support import TITLE, article, entry
from tests.support import header, record

PAGE = "docs/settling.md"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
RELATIONSHIPS = f"""<Relationships xmlns="{PACKAGE}/relationships"><Relationship Id="rId1"
Target="word/document.xml"
Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>"""


def save_as_word(folder, sentence):
    voles = paragraph("Voles eat roots", author=[{"family": "Birch"}])
    body = paragraph(sentence, title=TITLE, DOI="10.1234/ash") + voles
    with zipfile.ZipFile(folder.path / "paper.docx", "w") as archive:
        archive.writestr("[Content_Types].xml", f'<Types xmlns="{PACKAGE}/content-types"></Types>')
        archive.writestr("_rels/.rels", RELATIONSHIPS)
        document = f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'
        archive.writestr("word/document.xml", document)


@pytest.mark.slow
def test_word_without_git(folder, monkeypatch):
    monkeypatch.delenv("GIT_AUTHOR_NAME")
    init, listing, verify, embed = commands("authors.md#Word and Zotero")
    save_as_word(folder, "Grazing brings flowering forward")
    assert folder.run(*init).status == 0
    folder.write("sources/ash2020.pdf", article())
    assert "You have a copy of 1 of 2 cited works" in folder.run(*listing).out
    with at_terminal("add") as terminal:
        assert "paper.docx:1:" in terminal.answer("Me")
        assert "Added R-0001" in terminal.press(*"1s2\n")

    save_as_word(folder, "Grazing brings the flowering of orchids forward")
    assert folder.rules() == ["sentence-changed"]
    with at_terminal("repair", "--by", "Me") as terminal:
        assert "1 change accepted" in terminal.press("y", "q")
    with serving() as registries:
        registries.add(doi="10.1234/ash", authors=("Ash",))
        assert folder.run(*verify).status == 0
    assert "1 of 1 claim placed" in folder.run(*embed).out


@pytest.mark.slow
def test_a_new_download_from_overleaf_is_unpacked_over_the_old(folder):
    def download(sentence):
        with zipfile.ZipFile(folder.path.parent / "project.zip", "w") as archive:
            archive.writestr("main.tex", tex(sentence))
            archive.writestr("refs.bib", entry("ash2020"))
            archive.extractall(folder.path)

    download("Grazing brings flowering forward \\cite{ash2020}.")
    folder.run("init")
    folder.write("sources/ash2020.pdf", article())
    with at_terminal("repair", "--by", "Me") as terminal:
        assert "Added R-0001" in terminal.press(*"1s2\n")
    download("Ferns are green. Grazing brings flowering forward \\cite{ash2020}.")
    assert folder.lint()["summary"]["citations_backed"] == 1
    download("Grazing never brings flowering forward \\cite{ash2020}.")
    assert folder.rules() == ["sentence-changed"]


@pytest.mark.slow
def test_a_reviewer_with_only_a_pdf(folder):
    first, second = (
        commands(f"reviewers.md#{heading}")
        for heading in ("Do the references exist?", "Do the sources say what the paper claims?")
    )
    with serving() as registries:
        submitted(folder, registries)
        results = [folder.run(*words) for words in first + second[1:]]
    assert [result.status for result in results] == [1, 0, 0, 0, 1, 1, 0]
    assert "Nobody compared 7 of 7 citations" in folder.read("paper-report.html")


def as_the_hook(repo):
    repo.git("add", "-A")
    return repo.run(*commands("settling.md#When a commit is refused")[0])


def test_a_refused_draft_can_go_into_the_baseline(repo):
    for name, text in project().items():
        repo.write(name, text)
    repo.commit()
    repo.write("paper.md", repo.read("paper.md") + "It also drives out voles [@ash2020].\n")
    refused = as_the_hook(repo)
    assert refused.status == 1 and refused.out.startswith(blocks(PAGE, "console")[0].partition("\n")[2])
    repo.run(*commands("settling.md#Leaving work for later")[0])
    passed = as_the_hook(repo)
    assert passed.status == 0 and "warning[check-weakened]" in passed.out


@pytest.mark.parametrize(("id", "status"), [(7, 0), (8, 1)])
def test_the_waiver_holds_for_its_record_alone(repo, id, status):
    repo.ledger("evidence.ledger.jsonl", [record(id, quote="Voles were common in that year")], header())
    repo.write("sources/orchids2020.txt", "Voles were rare in that year. " * 20)
    repo.write("ledger-lint.toml", blocks(PAGE, "toml")[0])
    assert as_the_hook(repo).status == status
