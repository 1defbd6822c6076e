"""Marks the claims in a web page, and adds their evidence as endnotes and as a side panel."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from ledger_lint import files, limits
from ledger_lint.errors import Refused
from ledger_lint.output.embed.html_text import PageText
from ledger_lint.output.embed.placing import Placement, Spot
from ledger_lint.output.summary import labels
from ledger_lint.output.summary import page as summary
from ledger_lint.output.summary.model import Checked, Claim, Unsettled
from ledger_lint.output.summary.overview import counts_of
from ledger_lint.output.web_page import WebPage
from ledger_lint.text.payload import length_without_payload
from ledger_lint.text.splices import Splice

_SECTION = "el-evidence"


class HtmlPaper:
    def __init__(self, file: Path, layout: str = "endnotes") -> None:
        self._page, self._layout = WebPage(_within_limits(file), file.name), layout
        if any(one.tag == "base" and "href" in one.attributes for one in self._page.elements):
            raise Refused(
                f"{file.name} has a `<base href>`, so links to the evidence would lead away from the page. "
                "Render it without one."
            )
        self._text = PageText(self._page)
        self.printed, self.warnings = self._text.printed, list[str]()
        section = self._page.by_id.get(_SECTION)
        self.level = section.attributes.get("data-level", "full") if section else None

    def with_evidence(self, placement: Placement, checked: Checked) -> bytes:
        splices = [splice for spot in placement.spots for splice in self._marks(spot)]
        if checked.level == "full":
            splices += self._page.marked_private("This copy holds whole quotes. Do not publish it.")
        evidence = summary.template("embed/evidence.html").render(
            checked=checked,
            level=checked.level,
            layout=self._layout if placement.spots else "endnotes",
            placement=placement,
            counts=counts_of(checked, placement.in_order()),
            by_name={claim.name: claim for claim in placement.in_order()},
            marked={one.name for spot in placement.spots for one in spot.marked},
            page_ids=self._page.by_id,
        )
        return self._page.edited([*splices, Splice.at(self._page.body_end, evidence)])

    def _marks(self, spot: Spot) -> Iterator[Splice]:
        pieces = [piece for span in spot.pieces for piece in self._text.pieces(span)]
        words = escape(spot.marked[0].name)
        opening = f'<mark class="el-claim el-{spot.label.tone}" data-claim="{words}">'
        for piece in pieces:
            yield from (Splice.at(piece.start, opening), Splice.at(piece.end, "</mark>"))
        if pieces:
            # HTML allows no link inside a link, so ours goes after one that the words end in.
            last = pieces[-1]
            end = last.link.end if last.link else last.end
            yield from (Splice.at(end, _link(one, words)) for one in spot.marked)


def _within_limits(file: Path) -> bytes:
    data = files.read_bytes(file, limits.FILE_WITH_PICTURES + 1)
    if len(data) > limits.FILE_WITH_PICTURES:
        excess = limits.exceeded(limits.FILE_WITH_PICTURES)
        raise Refused(f"{file.name} {excess}. Render it with its pictures in files of their own.")
    if length_without_payload(data.decode("latin-1"), is_page=True) > limits.WEB_PAGE:
        raise Refused(f"The text of {file.name} {limits.exceeded(limits.WEB_PAGE)}. Render it in parts.")
    return data


def _link(target: Claim | Unsettled, words: str) -> str:
    """It shows the state by a sign, and one that needs attention by its word too."""
    name, label = escape(target.name), target.label
    number = target.number if isinstance(target, Claim) else None
    word = label.text.lower() if label in labels.UNSETTLED else None
    shown = "&nbsp;".join(filter(None, [f"E{number}" if number else None, labels.SIGNS[label.tone], word]))
    said = f"Evidence {number}" if number else "Sentence"
    return (
        f'<sup class="el-ref el-{label.tone}">'
        f'<a id="el-at-{name}" href="#el-{name}" data-words="{words}" '
        f'aria-label="{said}: {label.text.lower()}">{shown}</a></sup>'
    )
