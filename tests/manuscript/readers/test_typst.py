import pytest

from tests.manuscript.support import keys, place, read, reasons, wording

CITING = {
    '#let one = cite.with(form: "prose")\n#let two(k, p) = one(label(k))\n#two("a", "p. 3")': "a",
    "#quote(attribution: <a>)[Words]": "a",
    "See @a. And @b:2020-x, @c[p. 3]@d.": "a b:2020-x c d",
    '#cite(<a>, form: "prose", supplement: [p. 2]) #cite(label("b/1")) #ref(<c>)': "a b/1 c",
    '#let prose(key) = cite(key, form: "prose")\n#prose(<a>)': "a",
    "#figure(table([@a], [b]), caption: [From @b]) <plot>\n@plot": "a b",
    "#show: paper.with(\n  abstract: [As @a says],\n)\n\nhttps://x.org/a @b": "a b",
    "#if long [@a] else [@b] and (@c": "a b c",
    'A 5" disk @a and "more" @b': "a b",
}
SILENT = [
    '#let thesis(name, body) = { set cite(style: "x"); show ref: it => cite(it.target) }\n#thesis("Mine")[x]',
    '#let terms = (ml: (short: "ML"))\n@ml $ a #<line> $ @line #theorem(label: <t>)[x] @t',
    '#import "@preview/x:0.1.0": y\n#let mail = "a@b.org"',
    "// @a\n/* @b /* @c */ @d */ `@e` ```\n@f\n``` $@g$ me\\@x.org me@example.org",
    "= Intro <intro>\n@intro @fig:plot #link(<intro>)[x] #cite(<a>, form: none)",
    '#let terms = ((key: "ml", short: "ML"),)\n@ml @ml:pl',
]
WORDING = {
    "A *bold* _claim_, snake_case~5\\% 1--2 @a.": "A bold claim, snake_case 5% 1–2 ^.",
    '#emph[One] #text(fill: red, [two]) #link("http://x")[three]': "One two three",
    '#strong("four") [five]': "four [five]",
    "Host#footnote[Note @a.] goes on.\n\nNext": "Host goes on. | Note ^. | Next",
    "= Head\nText\n- one\n+ two\n== Sub\nMore": "Head | Text | one | two | Sub | More",
    '#let name = "Orchis"\n#set text(size: 9pt)\n#name. #other': "Orchis. ?",
    '$alpha_"max" <= 10^(3)$': "αmax ≤ 103",
}


@pytest.mark.parametrize(("source", "expected"), CITING.items())
def test_citations(folder, source, expected):
    assert keys(read(folder, "main.typ", source)) == expected


@pytest.mark.parametrize("source", SILENT)
def test_near_misses(folder, source):
    manuscript = read(folder, "main.typ", source)
    assert (keys(manuscript), manuscript.unread) == ("", [])


@pytest.mark.parametrize(("source", "expected"), WORDING.items())
def test_wording(folder, source, expected):
    assert wording(read(folder, "main.typ", source)) == expected


def test_includes_and_bibliographies(folder):
    folder.write("ch/a.typ", '@later\n #include "b.typ"')
    folder.write("ch/b.typ", '\n @b #include "/main.typ"')
    files = [folder.write(name, "") for name in ("r.bib", "more.yml")]
    main = '#include "ch/a.typ"\n= End <later>\n#bibliography(("r.bib", "more.yml"), style: "apa")'
    manuscript = read(folder, "main.typ", main)
    assert (keys(manuscript), manuscript.bibliographies) == ("b", files)
    assert (manuscript.unread, manuscript.unread_bibliographies) == ([], [])
    assert place(manuscript.citations[0].position) == "b.typ:2:2"


def test_a_label_in_an_unread_part_is_no_unknown_key(folder):
    folder.write("r.bib", "@misc{a,}")
    manuscript = read(folder, "main.typ", '@a @elsewhere #include name\n#bibliography("r.bib")')
    assert (keys(manuscript), reasons(manuscript.unread)) == ("a", ["an included file is named by code"])


def test_terms_in_a_data_file_and_pages_are_no_keys(folder):
    folder.write("r.bib", "@misc{a,}")
    folder.write("terms.yml", "ml:\n  short: ML")
    source = (
        '#let terms = yaml("terms.yml")\n#let at(key, page) = cite(label(key))\n@ml:pl #at("a", "7") @typo'
    )
    assert keys(read(folder, "main.typ", source + '\n#bibliography("r.bib")')) == "a typo"
