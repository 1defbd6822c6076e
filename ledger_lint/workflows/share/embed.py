"""Copies a rendered paper with each claim's evidence at its words."""

import os
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ledger_lint import files, progress
from ledger_lint.errors import LedgerLintError, Refused
from ledger_lint.output.embed.placing import Paper, place
from ledger_lint.output.summary.claims import claims_of, unsettled_of
from ledger_lint.output.summary.overview import counts_of
from ledger_lint.project.options import Options
from ledger_lint.store import write
from ledger_lint.workflows.share.summary import checked_for

Layout = Literal["endnotes", "panel"]
_KINDS = {".html": "HTML", ".htm": "HTML", ".pdf": "PDF", ".docx": "Word"}


class EmbedOptions(NamedTuple):
    level: str | None = None
    """With none, it is one that may be shared."""
    layout: Layout = "endnotes"
    include_withdrawn: bool = False
    force: bool = False


class Embedded(NamedTuple):
    path: Path
    level: str
    layout: Layout
    records: int
    claims: int
    located: int
    not_located: list[str]
    overlapping: dict[str, str]
    """The claims that share another's mark, each with that claim."""
    counted: str
    """The states, in a line for the user."""
    unmarked: list[str]
    """Where the manuscript has an open or disputed sentence that the paper lacks."""
    note: str | None
    warnings: list[str]

    def to_json(self) -> dict[str, Any]:
        """The result of evidence-ledger-mcp's `embed_ledger`."""
        ours = ("counted", "unmarked", "note", "warnings")
        fields = {name: value for name, value in self._asdict().items() if name not in ours}
        return fields | {"path": str(self.path)}


def embed(file: Path, work: Path, out: Path, asked: EmbedOptions, options: Options) -> Embedded:
    work, out = files.absolute(work), files.absolute(out)
    _refuse_unfit(work, out)
    earlier_level = _level_of_earlier(out, asked.force) if os.path.lexists(out) else None
    paper = _open(work, asked.layout)
    if not paper.printed.text.strip():
        raise Refused(f"{work.name} has no text. Render the paper again.")
    if paper.level:
        raise Refused(f"{work.name} holds evidence already. Name the paper as it was rendered.")
    checked, note, warnings = checked_for(
        file, out, asked.level, earlier_level, asked.include_withdrawn, options
    )
    claims = claims_of(checked)
    placement = place(claims, unsettled_of(checked), paper.printed)
    with progress.step("Writing the copy"):
        copy = paper.with_evidence(placement, checked)
    write.write_new(out, copy, files.read_bytes(out) if earlier_level else None)
    return Embedded(
        path=out,
        level=checked.level,
        layout=asked.layout if placement.spots and _kind_of(out) == "HTML" else "endnotes",
        records=len(checked.ledger.records),
        claims=len(claims),
        located=sum(bool(spot.claims) for spot in placement.spots),
        not_located=[claim.name for claim in placement.lost],
        overlapping={one.name: spot.claims[0].name for spot in placement.spots for one in spot.claims[1:]},
        counted=counts_of(checked, claims).line,
        unmarked=list(placement.lost_sentences.values()),
        note=note,
        warnings=[*warnings, *paper.warnings],
    )


def _kind_of(file: Path) -> str | None:
    return _KINDS.get(file.suffix.lower())


def _refuse_unfit(work: Path, out: Path) -> None:
    if not work.is_file():
        raise LedgerLintError(f"cannot read {files.display_name(work)}: there is no such file")
    if (kind := _kind_of(work)) is None:
        raise Refused(f"{work.name} is not a rendered paper. Render it to .html, .pdf or .docx first.")
    if _kind_of(out) != kind:
        raise Refused(f"The copy is {kind} like the paper, so name it {out.stem}{work.suffix}.")
    if out.exists() and out.samefile(work):
        raise Refused(f"{work.name} is never changed. Give the copy another name.")
    if kind == "HTML" and out.parent != work.parent:
        raise Refused(f"The copy must be in the same folder as {work.name}, to find its pictures and styles.")


def _level_of_earlier(out: Path, force: bool) -> str:
    name = files.display_name(out)
    if not force:
        raise Refused(
            f"{name} already exists. Choose another name (--force replaces it on the command line)."
        )
    if not (level := out.is_file() and _open(out, "endnotes").level):
        raise Refused(f"{name} is not an earlier copy with evidence, and was left alone.")
    return level


@progress.step("Reading the paper")
def _open(file: Path, layout: Layout) -> Paper:
    from ledger_lint.output.embed import html, pdf, word

    if _kind_of(file) == "HTML":
        return html.HtmlPaper(file, layout)
    return pdf.PdfPaper(file) if _kind_of(file) == "PDF" else word.WordPaper(file)
