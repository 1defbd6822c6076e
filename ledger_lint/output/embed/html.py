"""Marks the claims in a web page, and adds their evidence as endnotes and as a side panel."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from ledger_lint import files
from ledger_lint.errors import Refused
from ledger_lint.output.embed.html_text import PageText
from ledger_lint.output.embed.placing import Placement, Spot
from ledger_lint.output.summary import page as summary
from ledger_lint.output.summary.model import Checked, Claim
from ledger_lint.output.web_page import WebPage
from ledger_lint.text.splices import Splice

_SECTION = "el-evidence"


class HtmlPaper:
    def __init__(self, file: Path, layout: str = "endnotes") -> None:
        self._page, self._layout = WebPage(files.read_bytes(file), file.name), layout
        if any(one.tag == "base" and "href" in one.attributes for one in self._page.elements):
            raise Refused(
                f"{file.name} has a `<base href>`, so links to the evidence would lead away from the page. "
                "Render it without one."
            )
        self._text = PageText(self._page)
        self.printed = self._text.printed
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
            page_ids=self._page.by_id,
        )
        return self._page.edited([*splices, Splice.at(self._page.body_end, evidence)])

    def _marks(self, spot: Spot) -> Iterator[Splice]:
        pieces = [piece for span in spot.pieces for piece in self._text.pieces(span)]
        opening = (
            f'<mark class="el-claim el-{_tone(spot.claims)}" data-claim="{escape(spot.claims[0].name)}">'
        )
        for piece in pieces:
            yield from (Splice.at(piece.start, opening), Splice.at(piece.end, "</mark>"))
        if pieces:
            # HTML allows no link inside a link, so ours goes after one that the words end in.
            last = pieces[-1]
            end = last.link.end if last.link else last.end
            yield from (Splice.at(end, _link(claim, spot)) for claim in spot.claims)


def _link(claim: Claim, spot: Spot) -> str:
    name, words = escape(claim.name), escape(spot.claims[0].name)
    shown, said = ("!", ", which needs attention") if claim.is_faulty else ("", "")
    return (
        f'<sup class="el-ref el-{_tone([claim])}">'
        f'<a id="el-at-{name}" href="#el-{name}" data-words="{words}" '
        f'aria-label="Evidence {claim.number}{said}">E{claim.number}{shown}</a></sup>'
    )


def _tone(claims: list[Claim]) -> str:
    return "faulty" if any(claim.is_faulty for claim in claims) else "plain"
