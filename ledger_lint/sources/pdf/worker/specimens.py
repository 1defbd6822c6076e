"""How characters look in the standard fonts that PDFium carries."""

from contextlib import closing
from functools import cache

import pypdfium2

from ledger_lint.sources.pdf.worker.characters import Characters, Drawing, Ink
from ledger_lint.sources.pdf.worker.installed_fonts import installed_fonts_hidden
from ledger_lint.sources.pdf.worker.shapes import Shape, shape_of

_FACES = (
    *("Times-Roman", "Times-Italic", "Times-Bold", "Times-BoldItalic"),
    *("Helvetica", "Helvetica-Oblique", "Helvetica-Bold", "Courier", "Courier-Oblique"),
)
GREEK_FOR = dict(zip("abcdefghklmnpqrstwxyzDFGLPQSWY", "αβχδεφγηκλμνπθρστωξψζΔΦΓΛΠΘΣΩΨ", strict=True))
"""What the Symbol font, and the many that copy its layout, draw for the code of each Latin letter."""
_SIGN_FOR = dict(zip("-+=<>~±´£³¹»®¥°¢·ÒÓÔ", "−+=<>∼±×≤≥≠≈→∞°′•®©™", strict=True))
_IN_SYMBOL = {drawn: ord(code) for code, drawn in (GREEK_FOR | _SIGN_FOR).items()}
SYMBOLS = (*_IN_SYMBOL, *"/.,()[]")
"""What publishers' symbol fonts draw in place of the character that they store."""
_IN_TEXT_FONTS = str.maketrans("μ−∼′", "µ–~'")
_ORIGIN = 20, 40
_PAGE = """%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/{font}>>>>>>>>endobj
4 0 obj<</Length {length}>>stream
{content}
endstream endobj
trailer<</Root 1 0 R>>"""


@cache
def specimens(text: str) -> tuple[Shape, ...]:
    """The shapes of a character or a ligature in the standard fonts. Empty if they lack it."""
    shapes = []
    if code := _IN_SYMBOL.get(text):
        shapes += [_drawn(bytes([code]), "Symbol", slant) for slant in (0, 0.22)]
    if codes := text.translate(_IN_TEXT_FONTS).encode("cp1252", "ignore"):
        shapes += [_drawn(codes, f"{face}/Encoding/WinAnsiEncoding") for face in _FACES]
    return tuple(filter(None, shapes))


def _drawn(codes: bytes, font: str, slant: float = 0) -> Shape | None:
    content = f"BT /F 20 Tf -0.6 Tc 1 0 {slant} 1 {_ORIGIN[0]} {_ORIGIN[1]} Tm <{codes.hex()}> Tj ET"
    file = _PAGE.format(font=font, length=len(content), content=content).encode()
    with installed_fonts_hidden(), closing(pypdfium2.PdfDocument(file)) as document:
        characters = Characters(document[0].get_textpage())
        if not (inks := [characters.ink(index) for index in range(len(characters.text))]):
            return None
        lefts, rights, bottoms, tops = zip(*inks, strict=True)
        ink = Ink(min(lefts), max(rights), min(bottoms), max(tops))
        return shape_of(characters.page, Drawing(ink, _ORIGIN))
