import pytest

from ledger_lint.manuscript.claims.sentences import Sentences
from tests import pdfs
from tests.manuscript.readers.typed.papers import as_pdf, as_text, as_word, unread
from tests.manuscript.support import keys, paragraph, read, run

BOOKS = [
    "Holm, Ada. The Commoners of the Fens. Oslo: Mire Press, 1998.",
    "Lund, Per. Dykes and Debts: A History. Leiden: Polder Books, 2004.",
    "———. “Windmills at Work.” Polder Review 12 (2009): 33–50.",
]
FULL = "Per Lund, Dykes and Debts: A History (Leiden: Polder Books, 2004), 112."
CLAIM = "The fens were drained at great cost"


def in_word(notes):
    marks = (run(f"{CLAIM}. ") + f'<w:r><w:footnoteReference w:id="{at}"/></w:r>' for at in range(len(notes)))
    texts = (f'<w:footnote w:id="{at}">{paragraph(run(note))}</w:footnote>' for at, note in enumerate(notes))
    return "paper.docx", as_word(*marks, works=BOOKS, footnotes="".join(texts))


def in_markdown(notes):
    text = " ".join(f"{CLAIM}.[^{at}]" for at in range(len(notes)))
    return "paper.md", as_text(text, [*BOOKS, *(f"[^{at}]: {note}" for at, note in enumerate(notes))])


def in_html(notes):
    text = " ".join(f'{CLAIM}.<a href="#n{at}" role="doc-noteref">{at}</a>' for at in range(len(notes)))
    items = "".join(f'<li id="n{at}"><p>{note}</p></li>' for at, note in enumerate(notes))
    return "paper.html", f"<p>{text}</p><h1>Bibliography</h1><p>{'<p>'.join(BOOKS)}<ol>{items}</ol>"


def in_pdf(notes):
    text = "\n".join(f"{CLAIM}, and nobody was glad of it.^{at}|" for at in range(1, len(notes) + 1))
    foot = "\n".join(f"^{at}| {note}" for at, note in enumerate(notes, 1))
    return "paper.pdf", as_pdf(pdfs.column(text) + pdfs.column(foot, y=150, size=8), works=BOOKS)


@pytest.mark.parametrize("written", [in_word, in_markdown, in_html, in_pdf])
def test_full_notes_ibid_and_short_titles_cite_for_the_sentence_that_bears_them(folder, written):
    notes = [FULL, "Ibid., 20.", "See Lund, “Windmills,” 35; Holm, Commoners, 7.", "Holm, 9."]
    paper = read(folder, *written(notes))
    assert (keys(paper), unread(paper)) == ("lund2004 lund2004 lund2009 holm1998 holm1998", 0)
    sentences = Sentences(paper)
    assert all(sentences.marked[own[0]].startswith(CLAIM) for own in sentences.of_citation)


@pytest.mark.parametrize(
    ("notes", "cited"),
    [
        ([FULL, "Lund, 14."], "lund2004"),
        ([f"{FULL[:-1]}; Holm, Commoners, 7.", "Ibid., 20."], "lund2004 holm1998"),
        ([FULL, "Town archive, box 4.", "Ibid."], "lund2004"),
    ],
    ids=["an author of two works", "after two works", "after a note that was not read"],
)
def test_a_note_that_may_mean_another_work_is_counted_as_not_read(folder, notes, cited):
    paper = read(folder, *in_word(notes))
    assert (keys(paper), unread(paper)) == (cited, 1)


def test_an_unlisted_work_is_counted_and_keeps_ibid_from_the_work_before_it(folder):
    paper = read(
        folder, *in_word(["Holm, Commoners, 7; Jan Smit, Zeeland (Goes: Mire, 1980), 7.", "Ibid., 9."])
    )
    assert (keys(paper), unread(paper)) == ("holm1998", 2)


def test_a_note_that_only_talks_of_an_author_cites_nothing(folder):
    paper = read(folder, *in_word([FULL, "Holm disagrees, and so do the dykes’ owners."]))
    assert (keys(paper), unread(paper)) == ("lund2004", 0)


def test_typed_notes_among_real_citations_are_counted(folder):
    text = r"Fens.\footcite{berg} Riots.\footnote{Ibid., 20.} Pay.\footnote{%s} Exile.\footnote{Ebd., S.~9.}"
    paper = read(folder, "paper.tex", text % FULL + r" Rain.\footnote{It fell (in 2004).}")
    assert (keys(paper), unread(paper)) == ("berg", 3)


def test_chinese_names_among_real_citations_are_counted(folder):
    paper = read(
        folder, "paper.md", "放牧使花期提前[@wang2020]。也有异议（张三等，2018）。调查始于（去年，2019）。"
    )
    assert (keys(paper), unread(paper)) == ("wang2020", 1)
