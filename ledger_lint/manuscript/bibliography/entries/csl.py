"""CSL JSON and CSL YAML, and Typst's Hayagriva YAML."""

import re
from pathlib import Path
from typing import Any

from ledger_lint.document.values import as_list, dig
from ledger_lint.identifiers import doi_in_link, find, find_doi
from ledger_lint.manuscript.bibliography.data import as_text, load_json, load_yaml, strings
from ledger_lint.manuscript.entry import BibEntry, Bibliography, find_year


def parse(text: str, file: Path) -> Bibliography:
    try:
        value = load_json(text) if file.suffix.lower() == ".json" else load_yaml(text)
    except ValueError as error:
        return Bibliography(problem=f"cannot read {file.name}: {error}")
    if isinstance(value, dict):
        listed = value.get("references", value.get("items"))
        if not isinstance(listed, list) and "id" not in value:
            return _hayagriva(value, text, file)
        value = listed or [value]
    entries = entries_in(value, text, file)
    if value and not entries:
        return Bibliography(problem=f"{file.name} holds no entry with an `id`")
    return Bibliography(tuple(entries))


def abstracts(text: str, file: Path) -> list[str]:
    try:
        value = load_json(text) if file.suffix.lower() == ".json" else load_yaml(text)
    except ValueError:
        return []
    if isinstance(value, dict):
        # Hayagriva keeps each entry under its key.
        value = value.get("references") or value.get("items") or [value, *value.values()]
    items = (item for item in as_list(value) if isinstance(item, dict))
    return [as_text(item.get("abstract") or item.get("abstractNote")) for item in items]


def entries_in(items: Any, text: str, file: Path) -> list[BibEntry]:
    lines = _lines(r"""\bid["']?[ \t]*:[ \t]*["']?([^\s"',]+)""", text)
    found = (entry_of(item, file) for item in as_list(items) if isinstance(item, dict))
    return [entry._replace(line=lines.get(entry.key, 1)) for entry in found if entry.key]


def _lines(pattern: str, text: str) -> dict[str, int]:
    lines: dict[str, int] = {}
    line, counted = 1, 0
    for found in re.finditer(pattern, text):
        line += text.count("\n", counted, found.start())
        counted = found.start()
        lines.setdefault(found[1], line)
    return lines


def entry_of(item: dict[str, Any], file: Path) -> BibEntry:
    fields = {name.lower(): as_text(value) for name, value in item.items()}
    get = fields.get
    url, note = get("url", ""), get("note", "")
    written_key = re.search(r"(?im)^citation key: *(\S+)", note)
    names = (get("id"), get("citation-key"), get("citationkey"), written_key and written_key[1])
    key, *aliases = list(dict.fromkeys(name for name in names if name)) or [""]
    return BibEntry(
        key,
        file,
        title=re.sub(r"</?(?:i|b|em|sub|sup|span|sc)\b[^<>]*>", "", get("title", "")) or None,
        authors=tuple(filter(None, map(_name, as_list(item.get("author") or item.get("editor"))))),
        year=_year(item.get("issued") or item.get("date")),
        doi=find_doi(get("doi", "")) or doi_in_link(url),
        url=url or None,
        isbn=find("isbn", get("isbn", "")),
        pmid=get("pmid") or find("pmid", f"{note} {url}"),
        arxiv=find("arxiv", f"{get('number', '')} {url} {note}"),
        aliases=tuple(aliases),
        entry_type=_entry_type(item),
        venue=get("container-title") or get("publicationtitle") or as_text(dig(item, "parent", "title")),
        remarks=" ".join(filter(None, (note, get("status"), as_text(dig(item, "issued", "literal"))))),
        has_all_authors=bool(item.get("author")),
        has_pages=any(map(get, ("page", "pages", "page-range", "volume"))),
    )


def _entry_type(item: dict[str, Any]) -> str:
    """The type as written, but `document` for CSL's catch-all `article`. Hayagriva's has a `parent`."""
    written = as_text(item.get("type") or item.get("itemType"))
    return "document" if written.lower() == "article" and "parent" not in item else written


def _name(name: Any) -> str:
    if not isinstance(name, dict):
        return as_text(name)
    family = f"{as_text(name.get('non-dropping-particle'))} {as_text(name.get('family') or name.get('name'))}"
    given = as_text(name.get("given") or name.get("given-name"))
    return as_text(name.get("literal")) or ", ".join(filter(None, (family.strip(), given)))


def _year(issued: Any) -> int | None:
    for _ in range(5):
        if isinstance(issued, dict):
            issued = next(filter(None, map(issued.get, ("date-parts", "year", "raw", "literal"))), None)
        elif isinstance(issued, list):
            issued = next(iter(issued), None)
    return find_year(as_text(issued))


def _hayagriva(items: dict[str, Any], text: str, file: Path) -> Bibliography:
    lines = _lines(r"""(?m)^["']?([^\s"']+?)["']?:[ \t]*$""", text)
    entries = []
    for key, item in items.items():
        if isinstance(item, dict):
            serials = item.get("serial-number")
            fields = {**item, **(serials if isinstance(serials, dict) else {}), "id": key}
            fields |= {name: dig(item, name, "value") or item.get(name) for name in ("title", "url")}
            arxiv = next(iter(strings(fields.get("arxiv"))), None)
            entry = entry_of(fields, file)
            entries.append(entry._replace(line=lines.get(key, 1), arxiv=arxiv or entry.arxiv))
    return Bibliography(tuple(entries), None if entries or not items else f"{file.name} holds no entries")
