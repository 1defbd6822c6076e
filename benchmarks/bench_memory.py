"""Peak memory with each kind of file at its stated limit.

BENCHMARK_SHARE=0.1 tries a tenth of each, and BENCHMARK_ONLY=LaTeX only the rows with that in their name.
"""

import json
import os
import random
import re
import shutil
import sys
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks.harness import (
    HEADER,
    Row,
    lint_command,
    make_records,
    new_project,
    peak_megabytes,
    words,
    write_ledger,
)
from ledger_lint import limits

# One character beyond U+FFFF makes Python keep four bytes for each character of the text.
_WIDE = "Let \U0001d465 be the “mean”. "
_W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
_LINT = ("check",)
Make = Callable[[Path, int], None]


def filled(pattern: str, size: int, start: str = _WIDE, end: str = "") -> bytes:
    """`pattern` again and again up to `size` bytes, with a sentence for TEXT and a new number for NUM."""
    chance, parts, left = random.Random(1), [start.encode()], size - len((start + end).encode())
    for number in count(1):
        part = pattern.replace("TEXT", words(chance, 12).capitalize()).replace("NUM", str(number)).encode()
        if (left := left - len(part)) < 0:
            break
        parts.append(part)
    return b"".join([*parts, end.encode()])


def text(name: str, pattern: str, start: str = _WIDE, end: str = "") -> Make:
    def make(folder: Path, size: int) -> None:
        (folder / name).write_bytes(filled(pattern, size, start, end))

    return make


def word(paragraph: str, folder: Path, size: int) -> None:
    start = f"<w:document {_W}><w:body><w:p><w:r><w:t>{_WIDE}</w:t></w:r></w:p>"
    relation = f'<Relationship Id="r" Type="{_OFFICE}" Target="word/document.xml"/>'
    with zipfile.ZipFile(folder / "paper.docx", "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("[Content_Types].xml", "<Types/>")
        file.writestr("_rels/.rels", f"<Relationships>{relation}</Relationships>")
        file.writestr("word/document.xml", filled(paragraph, size - 1000, start, "</w:body></w:document>"))


def pdf(name: str, folder: Path, size: int, padding: int = 0) -> None:
    """Pages of 3,000 characters. `padding` bytes that cannot be compressed stand in for pictures."""
    chance, pages = random.Random(1), size // 3050
    kids = " ".join(f"{4 + 3 * page} 0 R" for page in range(pages))
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {pages}/Kids[{kids}]>>".encode()]
    objects.append(b"<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>")
    for number in range(4, 4 + 3 * pages, 3):
        lines = " ".join(f"({words(chance, 25)[:72].capitalize()}.) Tj T*" for _ in range(40))
        resources = f"/Resources<</Font<</F 3 0 R>>/XObject<</P {number + 2} 0 R>>>>"
        page = f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]{resources}/Contents {number + 1} 0 R>>"
        objects.append(page.encode())
        for data in (f"BT /F 10 Tf 12 TL 60 780 Td {lines} ET".encode(), chance.randbytes(padding // pages)):
            objects.append(b"<</Length %d>>stream\n%s\nendstream" % (len(data), data))
    with open(folder / name, "wb") as file:
        places = [file.write(b"%PDF-1.4\n")]
        for number, content in enumerate(objects, 1):
            places.append(places[-1] + file.write(b"%d 0 obj\n%s\nendobj\n" % (number, content)))
        file.write(b"xref\n0 %d\n0000000000 65535 f \n" % len(places))
        file.writelines(b"%010d 00000 n \n" % place for place in places[:-1])
        file.write(b"trailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (len(places), places[-1]))


def pdf_with_pictures(folder: Path, size: int) -> None:
    pdf("paper.pdf", folder, 1_000_000, size - 2_000_000)


def ledger(name: str, folder: Path, size: int) -> None:
    sample = write_ledger(folder / name, make_records(1000)).stat().st_size
    records = make_records(size * 985 // sample)
    records[0]["claim"] += _WIDE.rstrip()
    write_ledger(folder / name, records)


def cases() -> Iterator[tuple[str, int, Make, tuple[str, ...]]]:
    """The name, the limit, what writes the file, and the command."""
    page = f"<html><body><p>{_WIDE}"
    table = f"{_WIDE}\n\n|a|b|c|d|\n|-|-|-|-|\n"
    tagged = '<p>TEXT <em>in situ</em> <a href="#ref-kNUM" role="doc-biblioref">(Ash, 2020)</a>.</p>\n'
    for name, make in {
        "Markdown on one line": text("paper.md", "TEXT *in situ* [@kNUM]. "),
        "Markdown table": text("paper.md", "| NUM | 0.5 | 12 | a |\n", table),
        "LaTeX": text("paper.tex", "TEXT $x_1$ \\emph{in situ} \\cite{kNUM}. "),
        "Typst": text("paper.typ", "TEXT $x_1$ _in situ_ @kNUM. "),
        "text with typed citations": text("paper.txt", "TEXT (Ash and Birch, 2020). "),
    }.items():
        yield f"Manuscript, {name}", limits.MANUSCRIPT, make, _LINT
    html = text("paper.html", tagged, page)
    picture = "iVBORw0K" * 50_000
    pictures = text("paper.html", f'<p>TEXT.<img src="data:image/png;base64,{picture}">', page)
    yield "Manuscript, HTML", limits.WEB_PAGE, html, _LINT
    yield "Manuscript, HTML with pictures", limits.FILE_WITH_PICTURES, pictures, _LINT
    markdown = text("paper.md", f"TEXT.\n\n![](data:image/png;base64,{picture})\n\n")
    yield "Manuscript, Markdown with pictures", limits.FILE_WITH_PICTURES, markdown, _LINT
    cells = f'{{"cells": [{{"cell_type": "markdown", "source": "{_WIDE}", "outputs": [0'
    yield (
        "Manuscript, notebook",
        limits.FILE_WITH_PICTURES,
        text("paper.ipynb", ",0.NUM", cells, "]}]}"),
        _LINT,
    )
    fonts = " ".join(f'w:{use}="Times New Roman"' for use in ("ascii", "hAnsi", "eastAsia", "cs"))
    looks = f'<w:rFonts {fonts}/><w:color w:val="000000" w:themeColor="text1"/><w:lang w:val="en-GB"/>'
    edits = 'w:rsidR="00A1B2C3" w:rsidRPr="00A1B2C3"'
    run = f"<w:r {edits}><w:rPr>{looks}</w:rPr><w:t>TEXT (Ash, 2020). </w:t></w:r>"
    docx = partial(word, f"<w:p>{run * 4}</w:p>")
    yield "Manuscript, Word", limits.WORD_XML, docx, _LINT
    entry = {"id": "kNUM", "title": "TEXT", "author": [{"family": "Ash"}], "issued": {"date-parts": [[2020]]}}
    for name, make in {
        "BibTeX": text("refs.bib", "@article{kNUM, author={Ash, A}, title={TEXT}, year={2020}}\n"),
        "CSL JSON": text("refs.json", f",{json.dumps(entry)}", f'[{{"id": "a", "title": "{_WIDE}"}}', "]"),
        "CSL YAML": text("refs.yaml", f"- {json.dumps(entry)}\n", f"# {_WIDE}\n"),
        "RIS": text("refs.ris", "TY  - JOUR\nID  - kNUM\nAU  - Ash, A\nTI  - TEXT\nER  - \n", f"{_WIDE}\n"),
    }.items():
        yield f"Bibliography, {name}", limits.BIBLIOGRAPHY, make, _LINT
    for suffix, limit in (("jsonl", limits.LEDGER), ("json", limits.LEDGER), ("yaml", limits.YAML_LEDGER)):
        make = partial(ledger, f"evidence.{suffix}")
        yield f"Ledger, .{suffix}", limit, make, _LINT
        yield (
            f"Ledger, .{suffix}, updated",
            limits.LEDGER_TO_CHANGE,
            make,
            ("update", "R-0002", "note=Read.", "--by", "A"),
        )
    for name, make in {
        "text on one line": text("sources/source1.txt", "TEXT. "),
        "Markdown": text("sources/source1.md", "TEXT *in situ*.\n\n"),
        "Markdown table": text("sources/source1.md", "| NUM | 0.5 | 12 | a |\n", table),
        "HTML": text("sources/source1.html", tagged, page),
    }.items():
        limit = limits.MARKDOWN_SOURCE if "Markdown" in name else limits.SOURCE_TEXT
        yield f"Source, {name}", limit, make, _LINT
    embed = ("embed", "paper.html", "copy.html")
    yield "embed, HTML", limits.WEB_PAGE, html, embed
    yield "embed, HTML with pictures", limits.FILE_WITH_PICTURES, pictures, embed
    embed = ("embed", "paper.pdf", "copy.pdf")
    yield "embed, PDF", limits.PDF_TEXT, partial(pdf, "paper.pdf"), embed
    yield "embed, PDF with pictures", limits.PAPER_TO_EMBED, pdf_with_pictures, embed
    yield "Source, PDF", limits.PDF_TEXT, partial(pdf, "sources/source1.pdf"), _LINT
    yield "embed, Word", limits.WORD_XML, docx, ("embed", "paper.docx", "copy.docx")
    yield "verify, text", limits.MANUSCRIPT, text("notes.log", "TEXT. "), ("verify", "notes.log")


def prepare(folder: Path, make: Make, size: int) -> None:
    """A project around the file. Its record's anchor and quote are nowhere, so all the text is searched."""
    (new_project(folder) / "sources").mkdir()
    make(folder, size)
    for bibliography in folder.glob("refs.*"):
        (folder / "paper.md").write_text(f"---\nbibliography: {bibliography.name}\n---\n\nIt is so [@k1].\n")
    if not any(folder.glob("evidence.*")):
        work = {"title": "A book", "type": "manuscript"}
        if paper := next((one for one in folder.glob("paper.*") if one.suffix != ".pdf"), None):
            work["location"] = paper.name
        write_ledger(folder / "evidence.jsonl", make_records(1), HEADER | {"work": work})


def measure(scratch: Path) -> Iterator[Row]:
    share, only = float(os.environ.get("BENCHMARK_SHARE", "1")), os.environ.get("BENCHMARK_ONLY", "")
    for number, (name, limit, make, arguments) in enumerate(cases()):
        if sys.platform != "win32" and re.search(only, name):
            prepare(folder := scratch / str(number), make, size := int(limit * share))
            peak = peak_megabytes(lint_command(*arguments), folder, 1 if arguments == _LINT else 0)
            yield Row(f"Peak memory in MB: {name}", peak, f"{size / 1e6:g} MB", at_most=2000)
            shutil.rmtree(folder)
