"""RIS files, which Pandoc reads as bibliographies."""

import re
from pathlib import Path

from ledger_lint.identifiers import doi_in_link, find_doi
from ledger_lint.manuscript.entry import BibEntry, Bibliography, find_year


def parse(text: str, file: Path) -> Bibliography:
    records: list[tuple[int, dict[str, list[str]]]] = []
    for number, line in enumerate(text.split("\n"), 1):
        if tagged := re.match(r"([A-Z][A-Z0-9]) {1,2}- (.*)", line):
            if tagged[1] == "TY":
                records.append((number, {}))
            if records:
                records[-1][1].setdefault(tagged[1], []).append(tagged[2].strip())
    entries = tuple(_entry(tags, file, line) for line, tags in records if "ID" in tags)
    return Bibliography(
        entries, f"{file.name} has entries without an ID" if len(entries) < len(records) else None
    )


def abstracts(text: str, file: Path) -> list[str]:
    return re.findall(r"(?m)^(?:AB|N2) {1,2}- (.*(?:\n(?![A-Z][A-Z0-9] {1,2}-).*)*)", text)


def _entry(tags: dict[str, list[str]], file: Path, line: int) -> BibEntry:
    def first(*names: str) -> str:
        return next((tags[name][0] for name in names if name in tags), "")

    return BibEntry(
        first("ID"),
        file,
        line,
        title=first("TI", "T1") or None,
        authors=tuple(tags.get("AU") or tags.get("A1") or ()),
        year=find_year(first("PY", "Y1", "DA")),
        doi=find_doi(first("DO")) or doi_in_link(first("UR")),
        url=first("UR") or None,
        attachments=tuple(tags.get("L1", ())),
        entry_type=first("TY"),
        venue=first("JF", "T2", "JO", "JA", "BT"),
        remarks=f"{first('N1')} {first('PY', 'Y1')} {first('VL')}",
        has_all_authors=True,
        has_pages=bool(first("SP", "VL")),
    )
