"""Small papers with typed citations. Their works are invented."""

from tests import pdfs
from tests.manuscript.support import paragraph, read, run
from tests.output.embed.papers import word_file

ASH = "Ash, A. (2020). Grazing and the flowering of marsh orchids. Meadow Ecology, 3, 1–9."
BERG = "Berg, P., & Holm, A. (2019). Voles in long grass. Meadow Ecology, 2, 4–8."
COLE = "Cole, T., Dahl, E., & Eng, F. (2018). Frost heave in restored bogs. Mire Science, 7, 21–30."
DYER = "Dyer, M. (2017). Lichens on old fence posts. Mire Science, 6, 2–11."
WORKS = (ASH, BERG, COLE, DYER)


def numbered(works=WORKS, form="[{}] "):
    return [form.format(number) + work for number, work in enumerate(works, 1)]


def as_text(text, works=WORKS, heading="References"):
    return "\n\n".join([text, heading, *works]) + "\n"


def typed(folder, text, works=WORKS, name="paper.txt"):
    return read(folder, name, as_text(text, works))


def raised(text):
    return f'<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>{text}</w:t></w:r>'


def as_word(*paragraphs, works=WORKS, heading="References", **parts):
    """A paragraph is text, or XML."""
    texts = (*paragraphs, *filter(None, [heading]), *works)
    return word_file("".join(paragraph(one if one.startswith("<w:") else run(one)) for one in texts), **parts)


NUMBERING = "".join(
    f'<w:abstractNum w:abstractNumId="{id}"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="{kind}"/>'
    f'</w:lvl></w:abstractNum><w:num w:numId="{id}"><w:abstractNumId w:val="{id}"/></w:num>'
    for id, kind in ((1, "decimal"), (2, "decimal"), (3, "bullet"))
)


def item(text, list=1):
    """A paragraph that Word numbers by itself, given `NUMBERING`."""
    return f'<w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="{list}"/></w:numPr></w:pPr>{run(text)}'


def list_page(works):
    entries = (pdfs.column(work, y=690 - 36 * at, width=70) for at, work in enumerate(works))
    return pdfs.line("References", 72, 720, size=12) + "".join(entries)


def as_pdf(*pages, works=None):
    """A page is text, or what `pdfs` drew."""
    drawn = [page if "BT /F" in page else pdfs.column(page) for page in pages]
    return pdfs.document([*drawn, list_page(numbered() if works is None else works)])


def unread(manuscript):
    return len(manuscript.unread_citations)


def uncited(manuscript):
    return [entry.key for entry in manuscript.entries if entry.typed.is_uncited]
