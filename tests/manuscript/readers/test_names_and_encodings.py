from unicodedata import normalize

import pytest

from tests.checks.manuscript.papers import BIB, backing, head, tex
from tests.manuscript.support import keys, read, wording

CZECH = "Úžasný Łukasz Dvořák"
FORMS = [("NFC", "NFD"), ("NFD", "NFC")]


def document(preamble, body):
    return f"\\documentclass{{article}}{preamble}\\begin{{document}}{body}\\end{{document}}"


@pytest.mark.parametrize(
    ("declared", "saved", "text"),
    [
        ("latin2", "latin2", CZECH),
        ("latin1,cp1250", "cp1250", CZECH),
        ("cp1251", "cp1251", "ВСЁ растёт"),
        ("koi8-r", "koi8-r", "Мох растёт"),
        ("applemac", "mac-roman", "Müller à Genève"),
        ("latin9", "latin9", "Un cœur à 5 €"),
        ("latin1", "latin1", "Müller"),
        ("latin2", "utf-8", CZECH),
        ("latin2", "utf-16", CZECH),
        ("utf8", "cp1252", "Müller"),
        ("rot13", "cp1252", "Müller"),
    ],
)
def test_a_declared_encoding_holds_unless_the_file_is_unicode(folder, declared, saved, text):
    folder.write("part.tex", text.encode(saved))
    paper = document(f"\\usepackage[{declared}]{{inputenc}}", f"{text}\n\n\\input{{part}}")
    assert wording(read(folder, "a.tex", paper.encode(saved))) == f"{text} | {text}"


@pytest.mark.parametrize("preamble", [r"\input{setup}", r"\usepackage{own}", r"\inputencoding{latin2}"])
def test_the_declaration_may_be_anywhere_in_the_preamble(folder, preamble):
    folder.write("setup.tex", r"\usepackage[latin2]{inputenc}")
    folder.write("own.sty", r"\RequirePackage[latin2]{inputenc}")
    assert wording(read(folder, "a.tex", document(preamble, CZECH).encode("latin2"))) == CZECH


def test_a_declaration_in_a_comment_does_not_hold(folder):
    paper = document("%\\usepackage[latin2]{inputenc}\n", "Søren")
    assert wording(read(folder, "a.tex", paper.encode("cp1252"))) == "Søren"


def test_one_chapter_can_have_another_encoding(folder):
    folder.write("part.tex", CZECH.encode("latin2"))
    paper = document("", r"Søren \inputencoding{latin2}\input{part}")
    assert wording(read(folder, "a.tex", paper.encode("cp1252"))) == f"Søren {CZECH}"


def test_html_declares_its_encoding_too(folder):
    page = f'<meta charset="ISO-8859-2"><p>{CZECH}</p>'
    assert wording(read(folder, "a.html", page.encode("latin2"))) == CZECH


def test_anchors_and_the_bibliography_follow_the_declaration(folder):
    body = f"{CZECH} left \\cite{{dvořák}}.\\bibliography{{refs}}"
    folder.write("paper.tex", document(r"\usepackage[latin2]{inputenc}", body).encode("latin2"))
    folder.write("refs.bib", "@book{dvořák, title={Moss}}".encode("latin2"))
    record = backing(1, f"{CZECH} left", "dvořák", doi="10.1234/moss")
    folder.ledger("evidence.ledger.jsonl", [record], head())
    assert folder.rules() == [] and folder.lint()["summary"]["citations_covered"] == 1


@pytest.mark.parametrize(("written", "stored"), FORMS)
@pytest.mark.parametrize("arguments", [(), ("--staged",)])
def test_a_name_is_found_in_either_unicode_form(repo, written, stored, arguments):
    main = normalize(written, r"\input{résumé/été}\bibliography{références}")
    repo.write(normalize(stored, "thèse.tex"), main)
    repo.write(normalize(stored, "résumé/été.tex"), r"Moss spreads \cite{ash}. Ferns do not \cite{zz}.")
    repo.write(normalize(stored, "références.bib"), BIB)
    repo.ledger("evidence.ledger.jsonl", [backing(1, "Moss spreads")], head(normalize(written, "thèse.tex")))
    repo.commit()
    assert repo.rules(*arguments) == ["unknown-key"]


@pytest.mark.parametrize(("written", "stored"), FORMS)
def test_a_pattern_matches_either_form_but_no_other_letter(folder, written, stored):
    folder.write(normalize(stored, "été-1.qmd"), "@a")
    folder.write("ete-2.qmd", "@b")
    settings = normalize(written, "project:\n  render: ['été-*.qmd']")
    assert keys(read(folder, "_quarto.yml", settings)) == "a"


@pytest.mark.parametrize(("written", "stored"), FORMS)
def test_a_deleted_chapter_fails_in_either_form(repo, written, stored):
    chapter = repo.write(normalize(stored, "été.tex"), r"Moss spreads \cite{ash}.")
    repo.write("paper.tex", tex(normalize(written, r"\input{été}")))
    repo.write("refs.bib", BIB)
    repo.ledger("evidence.ledger.jsonl", [backing(1, "Moss spreads")], head())
    repo.commit()
    chapter.unlink()
    assert repo.rules() == ["include-missing"]
