"""Writes small PDFs with text at chosen places, for the benchmarks and the tests."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_FONTS = (
    "/BaseFont/Helvetica/Encoding/WinAnsiEncoding",
    "/BaseFont/Times-Roman/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi/fl]>>",
    "/BaseFont/Symbol/Encoding<</Differences[50/minus 53/equal 109/mu]>>/ToUnicode 3 0 R",
)
_AS_ASCII = (
    "/CIDInit/ProcSet findresource begin 12 dict begin begincmap 1 begincodespacerange <00> <FF> "
    "endcodespacerange 1 beginbfrange <20> <7E> <0020> endbfrange endcmap end end"
)
_SWITCHES = {"^": "/F{font} {small} Tf {rise} Ts", "`": "/F2 {size} Tf", "|": "/F{font} {size} Tf 0 Ts"}


class Glyph(NamedTuple):
    """In thousandths of the font's size. `line` can make the content."""

    content: str
    width: int = 600


def line(text: str, x: float, y: float, size: float = 10, font: int = 0, invisible: bool = False) -> str:
    """In `text`, `^` starts a superscript, a backtick a symbol font that lies about its glyphs, and
    `|` ends either. That font draws `2` as a minus, `5` as an equals sign and `m` as a mu."""
    shown = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
    for sign, switch in _SWITCHES.items():
        settings = switch.format(font=font, size=size, small=0.65 * size, rise=0.35 * size)
        shown = shown.replace(sign, f") Tj {settings} (")
    return f"BT /F{font} {size} Tf 0 Ts {3 * invisible} Tr {x} {y} Td ({shown}) Tj ET\n"


def column(text: str, x: float = 72, y: float = 720, width: int = 90, size: float = 10, **style: int) -> str:
    """Lines from `y` downwards: those of `text`, each wrapped at `width` characters."""
    rows = [row for part in text.split("\n") for row in textwrap.wrap(part, width, break_on_hyphens=False)]
    return "".join(line(row, x, y - 1.2 * size * at, size, **style) for at, row in enumerate(rows))


def sideways(content: str, x: float, y: float) -> str:
    """Turns what is drawn at the page's lower left corner to run upwards from `x` and `y`."""
    return f"q 0 1 -1 0 {x} {y} cm\n{content}Q\n"


def drawn_font(first: int, glyphs: Mapping[str, Glyph]) -> list[str]:
    """The objects, numbered from `first`, of a font that draws whatever it likes for each character."""
    codes = [character.encode("cp1252")[0] for character in glyphs]
    widths = {code: glyph.width for code, glyph in zip(codes, glyphs.values(), strict=True)}
    procedures = "".join(f"/g{code} {first + at} 0 R" for at, code in enumerate(codes, 1))
    names = " ".join(f"{code}/g{code}" for code in codes)
    font = (
        "<</Type/Font/Subtype/Type3/FontBBox[0 -300 1000 1000]/FontMatrix[.001 0 0 .001 0 0]"
        f"/CharProcs<<{procedures}>>/Encoding<</Differences[{names}]>>"
        f"/FirstChar 0/LastChar 255/Widths[{' '.join(str(widths.get(code, 0)) for code in range(256))}]"
        "/Resources<</Font<</F0 4 0 R/F1 5 0 R/F2 6 0 R>>>>>>"
    )
    return [font, *(stream(f"{glyph.width} 0 d0\n{glyph.content}") for glyph in glyphs.values())]


def document(
    pages: Sequence[str], first_label: int | None = None, trailer: str = "", fonts: Sequence[str] = ()
) -> bytes:
    """`fonts` are further objects, numbered from 7. `line` knows them by numbers from 3."""
    all_fonts = [*(f"<</Type/Font/Subtype/Type1{font}>>" for font in _FONTS), *fonts]
    labels = "" if first_label is None else f"/PageLabels<</Nums[0<</S/D/St {first_label}>>]>>"
    names = "".join(f"/F{at} {4 + at} 0 R" for at in range(len(all_fonts)))
    first = 4 + len(all_fonts)
    kids = " ".join(f"{first + 2 * at} 0 R" for at in range(len(pages)))
    shared = f"/MediaBox[0 0 612 792]/Resources<</Font<<{names}>>>>"
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{labels}>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]{shared}>>",
        stream(_AS_ASCII),
        *all_fonts,
    ]
    for page in pages:
        objects += [f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>", stream(page)]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    index = f"xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R{trailer}>>"
    return f"{body}{index}\nstartxref\n{len(body)}\n%%EOF\n".encode("cp1252")


def stream(content: str) -> str:
    return f"<</Length {len(content)}>>\nstream\n{content}\nendstream"
