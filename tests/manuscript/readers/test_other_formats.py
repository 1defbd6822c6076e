import pytest

from tests.manuscript.support import keys, place, read, reasons, wording


def test_html(folder):
    source = """<!DOCTYPE html><title>No</title><style>p > a {}</style><script>if (a<b) x("<p>")</script>
        <h1 id=top>Head</h1><p title="a > b">A <em>bold</em>&nbsp;claim &amp; 1 < 2<!--m--><br>on<p>Next"""
    manuscript = read(folder, "a.html", source)
    assert (wording(manuscript), manuscript.marks_citations) == (
        "Head | A bold claim & 1 < 2 on | Next",
        False,
    )
    assert [aside.text for aside in manuscript.asides] == ["top", "m"]
    assert place(manuscript.position(manuscript.prose.index("Head"))) == "a.html:2:20"


def test_html_with_pandocs_citations(folder):
    source = '<p>Claim <span class="citation" data-cites="a b">(<span>Ito</span> 2020)</span>.</p>'
    manuscript = read(folder, "a.html", source)
    assert (wording(manuscript), keys(manuscript), manuscript.marks_citations) == ("Claim ^.", "a b", True)


def test_a_citation_in_hidden_html_is_named_and_one_in_a_tab_is_read(folder):
    source = """<p>It rose <del>a lot <span data-cites="a">(Ash 2020)</span></del>.
        <div role="tabpanel" hidden>It fell <span data-cites="b">(Berg 2020)</span>.</div>"""
    manuscript = read(folder, "a.html", source)
    assert (wording(manuscript), keys(manuscript)) == ("It rose . | It fell ^.", "b")
    assert place(manuscript.citations[0].position) == "a.html:2:63"
    assert [one.kind for one in manuscript.unread_citations] == ["in text that is hidden or struck out"]


@pytest.mark.parametrize("opening", ["<script>", '<span data-cites="a">'])
def test_html_that_swallows_the_text_after_it_is_named(folder, opening):
    (reason,) = reasons(read(folder, "a.html", f"<p>It rose {opening}and fell.</p>").unread)
    assert reason.endswith("element is never closed")


def test_plain_text(folder):
    manuscript = read(folder, "a.txt", "One *line*\nwraps [@a].\n \nTwo")
    assert (wording(manuscript), manuscript.marks_citations) == ("One *line* wraps [@a]. | Two", False)


def test_an_unknown_format_is_not_checked(folder):
    assert reasons(read(folder, "a.odt", b"PK").unread) == [
        "a.odt is in a format that ledger-lint does not read"
    ]


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "latin-1"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("name", "citation"), [("é a.tex", r"\cite{a}"), ("a.MD", "[@a]"), ("a.typ", "@a")])
def test_however_it_was_saved(folder, codec, line_end, name, citation):
    manuscript = read(folder, name, f"Größe\nzählt\n\nsehr {citation}".replace("\n", line_end).encode(codec))
    assert (wording(manuscript), manuscript.citations[0].position.line) == ("Größe zählt | sehr ^", 4)
