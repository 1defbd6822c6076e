"""What the Markdown files of one manuscript share, and what can be settled only when all are read."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from ledger_lint.identifiers import bare_identifier_of, doi_of, identifier_of
from ledger_lint.manuscript.entry import BibEntry
from ledger_lint.manuscript.model import Citation, FileText, Position
from ledger_lint.manuscript.readers.reading import Reading
from ledger_lint.manuscript.readers.unread import IN_SETTINGS
from ledger_lint.text.words import any_of

if TYPE_CHECKING:
    from ledger_lint.manuscript.bibliography.tex.syntax import Tex
    from ledger_lint.manuscript.readers.latex.scanner import Scanner

_REFERENCE_KINDS = """
    alg apx cau cnj cor def eq eqn exm exr fig imp lem lst nte prp rem sec sol suppfig supptbl tab tbl thm
    tip wrn
"""
_CROSS_REFERENCE = re.compile(rf"(?i){any_of(_REFERENCE_KINDS.split())}[-:]")
_PRINTED_ATTRIBUTE = re.compile(r"""(?:title|caption|cap|name)=(?:"[^"]*"|'[^']*')""")


class MarkdownDocument:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.prose = reading.prose
        self.root = reading.main.parent
        """Where a path that starts with a slash leads from."""
        self.page = reading.main
        """The file being rendered. Quarto looks for includes beside it, however deep they are nested."""
        self.working_folder: Path | None = None
        """Where R code runs, if the manuscript says so."""
        self.is_myst = False
        self.is_sphinx = False
        """Sphinx cites only with roles, so there `@name` is as likely to be a person."""
        self.is_manubot = False
        self.labels: set[str] = set()
        self.aliases: dict[str, tuple[str, Position]] = {}
        self.doubtful: set[tuple[FileText, int]] = set()
        """Places of keys that cite only if the bibliography has them, such as `[@name](profile)`."""
        self.footnote_marks: dict[tuple[Path, str], int | None] = {}
        self.footnote_starts: dict[int, tuple[Path, str]] = {}
        self.footnote_of: dict[tuple[FileText, int], tuple[Path, str]] = {}
        self.open_footnote: str | None = None
        self.as_tex: dict[FileText, Tex] = {}
        self.tex_scanner: Scanner | None = None
        """One for all raw LaTeX, so that it remembers the macros."""
        self.reference_prefixes: set[str] = set()
        """Of the kinds of cross-reference that a Quarto project defines."""
        self.key_prefixes: set[str] = set()
        """What a Sphinx bibliography puts before its keys."""
        self._absent: set[tuple[FileText, str]] = set()

    def find(self, source: FileText, closing: str, start: int) -> int:
        """`str.find`, but many openings that are never closed cost only one search."""
        found = -1 if (source, closing) in self._absent else source.text.find(closing, start)
        if found < 0:
            self._absent.add((source, closing))
        return found

    def add_bibliography(self, name: str, position: Position) -> None:
        folders = [position.file.parent, self.page.parent, self.root]
        names = [name, f"{name}.bib", name.lstrip("/")]
        self.reading.add_bibliography(names, folders, position)

    def code_folders(self, source: FileText) -> list[Path]:
        """Where a file that code names may be. RStudio can run code from a folder above, unannounced."""
        near = filter(None, [self.working_folder, self.page.parent, source.file.parent, self.root])
        return list(dict.fromkeys([*near, *self.reading.folders_above(self.page.parent)]))

    def pass_over_code(self, source: FileText, start: int, end: int) -> None:
        self.reading.pass_over_code(source, start, end, self.code_folders(source))

    def pass_over_attributes(self, source: FileText, start: int, end: int) -> None:
        for printed in _PRINTED_ATTRIBUTE.finditer(source.text, start, end):
            self.reading.pass_over(IN_SETTINGS, source, *printed.span())

    def label(self, name: str, source: FileText, start: int) -> None:
        self.labels.add(name.lower())
        self.prose.aside(name, source, start)

    def cite(self, key: str, source: FileText, start: int, *, textual: bool = False, note: str = "") -> None:
        self.prose.cite(key, source, start, textual=textual, note=note)
        if self.open_footnote:
            self.footnote_of[source, start] = (self.page, self.open_footnote)

    def may_be_reference(self, citation: Citation) -> bool:
        if citation.identifier:
            return False
        return (
            citation.key.lower() in self.labels
            or bool(_CROSS_REFERENCE.match(citation.key))
            or citation.key.lower().partition("-")[0] in self.reference_prefixes
            or (citation.source, citation.start) in self.doubtful
            or (self.is_sphinx and citation.source.text.startswith("@", citation.start))
            # MyST labels have no fixed form, and this one may be in a part that was not read.
            or (self.is_myst and citation.textual and bool(self.reading.unread))
        )

    def finish(self) -> None:
        self.prose.end_paragraph()
        flow = self.prose.main
        hosts = ((start, self.footnote_marks.get(name)) for start, name in self.footnote_starts.items())
        flow.notes |= {start: host for start, host in hosts if host is not None}
        if self.aliases or self.footnote_of or self.is_manubot:
            flow.citations = [self._settled(citation) for citation in self._printed(flow.citations)]
        if any(map(self.may_be_reference, flow.citations)):
            known = self.reading.known_keys()
            self.reading.drop_references(
                lambda found: found.key not in known and self.may_be_reference(found)
            )
        self._add_alias_entries()
        for prefix in sorted(self.key_prefixes):
            self.reading.add_prefixed_entries(prefix, self.reading.library())
        if self.is_manubot:
            # Manubot lets `raw:x` cite the entry `x`, and can be handed more entries when it runs.
            self.reading.unchecked_keys = self.reading.add_prefixed_entries("raw:", self.reading.library())

    def _printed(self, citations: list[Citation]) -> list[Citation]:
        """The citations, without those in a footnote that nothing refers to."""
        used = {name for _, name in self.footnote_marks}
        unused = {place for place, (_, name) in self.footnote_of.items() if name not in used}
        return [citation for citation in citations if (citation.source, citation.start) not in unused]

    def _settled(self, citation: Citation) -> Citation:
        if footnote := self.footnote_of.get((citation.source, citation.start)):
            citation = citation._replace(host=self.footnote_marks.get(footnote))
        identifier = self._identifier(self.aliases.get(citation.key, (citation.key,))[0])
        return citation._replace(identifier=identifier, doi=doi_of(identifier))

    def _identifier(self, key: str) -> str | None:
        return identifier_of(key) or (bare_identifier_of(key) if self.is_manubot else None)

    def _add_alias_entries(self) -> None:
        """Gives each alias an entry, since it is a key like any other."""
        for alias, (target, position) in self.aliases.items():
            scheme, _, value = (self._identifier(target) or "").partition(":")
            named = {scheme: value}.get
            entry = BibEntry(alias, position.file, position.line, doi=doi_of(f"{scheme}:{value}"))
            self.reading.entries.append(
                entry._replace(url=named("url"), isbn=named("isbn"), pmid=named("pmid"), arxiv=named("arxiv"))
            )
