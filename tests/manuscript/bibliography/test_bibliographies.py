import gc
import json

import pytest

from ledger_lint.identifiers import identifier_of
from ledger_lint.manuscript.bibliography.read import read_bibliography
from ledger_lint.tree import Tree


def entries(folder, content, name="r.bib"):
    bibliography = read_bibliography(Tree(), folder.write(name, content))
    assert bibliography.problem is None
    return bibliography.entries


def test_a_bibtex_entry(folder):
    source = r"""Notes by me@example.org
        @String{orchids = "Marsh orchids"}
        @preamble{"\newcommand{\x}{}"}
        @ARTICLE ( Ito:2020/a ,
          % note = {old},
          Author = "M{\"u}ller, Jr., J{\'e}r{\^o}me and Ludwig van Beek and {Food and Water Board}
            and others",
          TITLE = orchids # { of {DNA}--\emph{rich} {{{deep}}}
                   soil},
          date = {2020-03}, doi = {https://doi.org/10.1234/a\_b},
          eprint = {2101.00001v2}, archivePrefix = {arXiv}, pmid = 123, isbn = {978-0-262-51763-8 0262517639},
          ids = {old, older}
        )"""
    (entry,) = entries(folder, source)
    assert (entry.key, entry.line, entry.aliases) == ("Ito:2020/a", 4, ("old", "older"))
    assert entry.authors == ("Müller, Jérôme", "van Beek, Ludwig", "Food and Water Board")
    assert (entry.title, entry.year) == ("Marsh orchids of DNA–rich deep soil", 2020)
    assert (entry.doi, entry.arxiv, entry.pmid) == ("10.1234/a_b", "2101.00001v2", "123")
    assert entry.isbn == "978-0-262-51763-8"


def test_a_broken_entry_costs_no_key(folder):
    source = "@book{a, title={Open {brace}\n@book{b, title={B} year=2020}\n@misc{c}@misc{d,}\n@book{e, title"
    found = entries(folder, source)
    assert [(entry.key, entry.line) for entry in found] == [("a", 1), ("b", 2), ("c", 3), ("d", 3), ("e", 4)]
    assert (found[1].title, found[1].year) == ("B", 2020)


def test_an_entry_that_is_commented_out_does_not_shadow_the_real_one(folder):
    source = "% @book{a,\n%  doi={10.1234/old}}\n@book{a, doi={10.1234/new}}\n%@book{b,\n doi={10.1234/b}}"
    assert [(entry.key, entry.doi) for entry in entries(folder, source)] == [
        ("a", "10.1234/new"),
        ("b", "10.1234/b"),
    ]


def test_latin_1(folder):
    assert entries(folder, "@book{Müller, title={Größe}}".encode("latin-1"))[0][::3][:2] == (
        "Müller",
        "Größe",
    )


@pytest.mark.parametrize(
    ("fields", "doi"),
    [
        ("doi={doi: 10.1234/A(1)2.}", "10.1234/A(1)2"),
        (r"doi={10.1234/a{\_}b}", "10.1234/a_b"),
        ("url={https://dx.doi.org/10.1234%2Fa}", "10.1234/a"),
        (r"note={\doi{10.1234/a}}", "10.1234/a"),
        ("url={https://example.org/10.1234/a/full}", None),
        ("note={Erratum at 10.1234/a}", None),
        ("crossref={parent}", None),
    ],
)
def test_where_a_doi_is_found(folder, fields, doi):
    assert entries(folder, f"@misc{{a, {fields}}}\n@book{{parent, doi={{10.1234/p}}}}")[0].doi == doi


@pytest.mark.parametrize(
    ("written", "paths"),
    [
        ("papers/a b.pdf;b.pdf", ("papers/a b.pdf", "b.pdf")),
        (":papers/a.pdf:PDF", ("papers/a.pdf",)),
        (r"Full Text:C\:\\Papers\\a.pdf:application/pdf", ("C:\\Papers\\a.pdf",)),
        (r"C:\Papers\a.pdf", ("C:\\Papers\\a.pdf",)),
        (r":C$\backslash$:/M{\"{u}}ller{\_}1.pdf:pdf", ("C:/Müller_1.pdf",)),
    ],
)
def test_attachments(folder, written, paths):
    assert entries(folder, f"@misc{{a, file={{{written}}}}}")[0].attachments == paths


ITEM = {"id": "a", "title": "<i>Orchis</i>", "author": [{"family": "Ito", "given": "A"}], "DOI": "10.1234/a"}
LISTS = {
    "r.json": json.dumps([{**ITEM, "issued": {"date-parts": [[2020, 1]]}}]),
    "r.yaml": "---\nreferences:\n- id: a\n  title: Orchis\n  author:\n  - {family: Ito, given: A}\n"
    "  issued:\n  - year: 2020\n  DOI: 10.1234/a\n...\n",
    "hayagriva.yml": "a:\n  title: Orchis\n  author: Ito, A\n"
    "  date: 2020-01\n  serial-number:\n    doi: 10.1234/a",
    "r.ris": "TY  - JOUR\nID  - a\nTI  - Orchis\nAU  - Ito, A\nPY  - 2020\nDO  - 10.1234/a\nER  - ",
}


@pytest.mark.parametrize("name", LISTS)
def test_other_formats(folder, name):
    (entry,) = entries(folder, LISTS[name], name)
    assert (entry.key, entry.title, entry.authors) == ("a", "Orchis", ("Ito, A",))
    assert (entry.year, entry.doi) == (2020, "10.1234/a")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("r.json", "[{", "not valid JSON"),
        ("r.json", "[" * 100_000, "nested too deeply"),
        ("r.yaml", "- " * 1000, "nested too deeply"),
        ("r.json", "[1]", "no entry with an `id`"),
        ("r.bib", "version https://git-lfs.github.com/spec/v1", "Git LFS pointer"),
        ("r.enl", "", "format that ledger-lint does not read"),
    ],
    ids=range(6),
)
def test_problems_are_named(folder, name, content, cause):
    gc.collect()  # the finalizers of earlier tests' objects would fail if they ran at the recursion limit
    assert cause in read_bibliography(Tree(), folder.write(name, content)).problem


@pytest.mark.parametrize(
    ("key", "identifier"),
    [
        ("10.1234/a", "doi:10.1234/a"),
        ("https://doi.org/10.1234/a", "doi:10.1234/a"),
        ("arXiv:1502.04015v1", "arxiv:1502.04015v1"),
        ("pubmed:12", "pmid:12"),
        ("Ito:2020", None),
        ("url:homepage", None),
        ("2020", None),
    ],
)
def test_keys_that_are_identifiers(key, identifier):
    assert identifier_of(key) == identifier


def test_odd_types_and_keys(folder):
    text = "@book-part{a,}\n@artículo{b,}\n@misc{%\n c,}\n@misc{van der Berg,}\n"
    text += "@misc{d\\_1,doi={10.1234/$<$x$>$1}}"
    entries = read_bibliography(Tree(), folder.write("odd.bib", text)).entries
    assert [entry.key for entry in entries[:4]] == ["a", "b", "c", "van der Berg"]
    assert (entries[4].aliases, entries[4].doi) == (("d_1",), "10.1234/<x>1")
