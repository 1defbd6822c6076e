"""What the Typst files of one manuscript share."""

import re
from pathlib import Path

from ledger_lint.errors import LedgerLintError
from ledger_lint.manuscript.bibliography.read import load_text
from ledger_lint.manuscript.model import Citation, FileText, Position, Unread
from ledger_lint.manuscript.readers.reading import Reading

_CROSS_REFERENCE = re.compile(r"(?:fig|tbl|tab|table|sec|eq[nt]?|lst|thm|alg|ch|chap|app):")


class TypstDocument:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.labels: set[str] = set()
        """Also the strings of the code, from which packages make labels, as for a glossary's terms."""
        self.citing_functions = {"cite", "citet", "citep", "textcite", "parencite", "footcite"}
        self.constants: dict[str, str] = {}
        self.ambiguous: set[tuple[FileText, int]] = set()
        """Places of `@name`, which cites or refers to a label."""
        self.prefixed: list[tuple[str | None, list[Path]]] = []
        """The alexandria package's bibliographies, each with the prefix of its keys if its call gives one."""
        self.prefixes: list[str] = []
        self._data_files: set[Path] = set()

    def note_definition(self, name: str, definition: str) -> None:
        """Notes that a function cites, if it hands an argument to one that does or is made from one."""
        head, _, body = definition.partition("=")
        arguments = set(re.findall(r"[\w-]+", head.partition("(")[2] or body.partition("=>")[0][:100]))
        calls = re.findall(r"([\w-]++)\((?=(?:label\()?(?:\.\.)?([\w-]++))", body)
        passes_on = any(called in self.citing_functions and given in arguments for called, given in calls)
        original = re.match(r" *([\w-]+)(?:\.with\((?![<\"])| *(?:\n|$))", body)
        if passes_on or (original and original[1] in self.citing_functions):
            self.citing_functions.add(name)

    def note_prefix(self, arguments: str, files: list[Path], position: Position) -> None:
        given = re.search(r'\bprefix: *(?:"([^"]*)"|([\w-]+))', arguments)
        prefix = None
        if given and given[2] != "auto":
            prefix = self.constants.get(given[2]) if given[2] else given[1]
            if prefix is None:
                self.reading.unread_bibliographies.append(Unread("a key prefix is made by code", position))
        self.prefixes += filter(None, [prefix])
        self.prefixed.append((prefix, files))

    def note_terms(self, file: Path) -> None:
        """Notes the words of a data file as labels, since it may be a glossary."""
        if file in self._data_files:
            return
        self._data_files.add(file)
        try:
            self.labels.update(
                re.findall(r"[\w-]+(?:[:.][\w-]+)*", load_text(self.reading.tree, file)[:1_000_000])
            )
        except LedgerLintError as error:
            self.reading.miss(str(error), Position(file, 1, 1))

    def finish(self) -> None:
        self.reading.prose.end_paragraph()
        for own, files in self.prefixed:
            library = self.reading.library_in(files)
            for prefix in [own] if own else self.prefixes:
                self.reading.add_prefixed_entries(prefix, library)
        if any(map(self._may_be_reference, self.reading.prose.main.citations)):
            known = self.reading.known_keys()
            self.reading.drop_references(
                lambda found: found.key not in known and self._may_be_reference(found)
            )

    def _may_be_reference(self, citation: Citation) -> bool:
        if (citation.source, citation.start) not in self.ambiguous:
            return False
        key, before = citation.key, citation.source.text[citation.start - 1 : citation.start]
        is_address = before.isalnum() and re.search(r"\.[a-z]{2,}$", key)
        has_label = key in self.labels or key.partition(":")[0] in self.labels
        # The label may be in a part that was not read.
        may_have_label = self.reading.unread and self.reading.bibliographies
        return bool(has_label or is_address or may_have_label or _CROSS_REFERENCE.match(key))
