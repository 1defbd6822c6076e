"""BibTeX and BibLaTeX files. A broken entry costs its own fields, never its key or the next entry."""

import re
from pathlib import Path

from ledger_lint.identifiers import doi_in_link, find, find_doi
from ledger_lint.manuscript.entry import BibEntry, Bibliography, find_year
from ledger_lint.text.tex_symbols import plain

_START = re.compile(r"@[ \t]*([^\W\d][\w-]*+)\s*([{(])")
_NEXT_ENTRY = re.compile(r"\n[ \t]*@[ \t]*[^\W\d][\w-]*+\s*[{(]")
_KEY = re.compile(r"\s*+(?:%[^\n,]*+\n\s*+)*+([^,\s{}]*+(?:(?: [^,\s{}=]++)++(?=,))?)")
_NESTED = r"[^{}]*+(?:\{[^{}]*+(?:\{[^{}]*+\}[^{}]*+)*+\}[^{}]*+)*+"
_FIELD = re.compile(
    rf"(?:[\s,]++|%[^\n]{{0,2000}}+)*+([^\s=,{{}}%]++)\s*+=\s*+(?:\{{({_NESTED})\}}(?!\s*+#))?"
)
_PIECE = re.compile(r"\s*+(?:([{\"])|([^\s,#{}\")]++))")
_JOIN = re.compile(r"\s*+#")
_TYPE = "entry type"
"""Kept among the fields, under a name that no field can have."""
_ET_AL = re.compile(r"(?i)(?: and|,)? [{]?(?:others|et[ .~]+al\b\.?)[}]?\Z")


def parse(text: str, file: Path, first_line: int = 1) -> Bibliography:
    found = _entries(text, first_line)
    by_key = {key: fields for key, _, fields in found}
    return Bibliography(tuple(_entry(key, file, line, fields, by_key) for key, line, fields in found))


def abstracts(text: str, file: Path) -> list[str]:
    written = [fields["abstract"] for _, _, fields in _entries(text, 1) if "abstract" in fields]
    return [*written, *map(plain, written)]


def _entries(text: str, first_line: int) -> list[tuple[str, int, dict[str, str]]]:
    """The key, line and fields of each."""
    strings: dict[str, str] = {}
    found: list[tuple[str, int, dict[str, str]]] = []
    at, line, counted, limit = 0, first_line, 0, -1
    while start := _START.search(text, at):
        kind, at = start[1].lower(), start.end()
        if limit < at:
            following = _NEXT_ENTRY.search(text, at)
            limit = following.start() if following else len(text)
        if kind == "string":
            fields, at = _fields(text, at, limit, strings)
            strings.update(fields)
        elif kind not in ("comment", "preamble") and (key := _KEY.match(text, at, limit)) and key[1]:
            line += text.count("\n", counted, start.start())
            counted = start.start()
            fields, at = _fields(text, key.end(), limit, strings)
            if not fields and _is_commented_out(text, start.start()):
                continue
            fields[_TYPE] = kind
            found.append((key[1].rstrip(")") if start[2] == "(" else key[1], line, fields))
    return found


def _is_commented_out(text: str, at: int) -> bool:
    """Whether its line starts with `%`. BibTeX ignores that, so an entry with its fields still counts."""
    return text[max(at - 80, 0) : at].rpartition("\n")[2].lstrip().startswith("%")


def _fields(text: str, at: int, limit: int, strings: dict[str, str]) -> tuple[dict[str, str], int]:
    fields: dict[str, str] = {}
    while field := _FIELD.match(text, at, limit):
        value, at = (
            (field[2], field.end()) if field[2] is not None else _value(text, field.end(), limit, strings)
        )
        fields.setdefault(field[1].lower(), value)
    return fields, at


def _value(text: str, at: int, limit: int, strings: dict[str, str]) -> tuple[str, int]:
    value = ""
    while piece := _PIECE.match(text, at, limit):
        at = piece.end()
        if piece[2]:
            value += strings.get(piece[2].lower(), piece[2])
        else:
            end = _closing(text, at, limit, "}" if piece[1] == "{" else '"')
            if end is None:
                return "", limit
            value, at = value + text[at:end], end + 1
        if len(value) > 100_000 or not (join := _JOIN.match(text, at, limit)):
            break
        at = join.end()
    return value[:100_000], at


def _closing(text: str, at: int, limit: int, closer: str) -> int | None:
    depth = 0
    for sign in re.compile(r'[{}]|(?<!\\)"').finditer(text, at, limit):
        if sign[0] == closer and depth <= 0:
            return sign.start()
        depth += (sign[0] == "{") - (sign[0] == "}")
    return None


def _entry(
    key: str, file: Path, line: int, fields: dict[str, str], by_key: dict[str, dict[str, str]]
) -> BibEntry:
    parent = by_key.get(fields.get("crossref", ""), {})
    get = fields.get
    dates = (get("year"), get("date"), parent.get("year"), parent.get("date"))
    note = _verbatim(f"{get('note', '')} {get('howpublished', '')}")
    link = re.search(r"https?://[^\s{}]+", f"{_verbatim(get('url', ''))} {note}")
    url = link[0] if link else ""
    pmid, arxiv = _pmid_and_arxiv_id(fields, f"{url}\n{note}")
    people = " ".join((get("author") or get("editor") or "").split())
    named = _ET_AL.sub("", people)
    venue = get("journal") or get("journaltitle") or get("booktitle") or parent.get("booktitle")
    return BibEntry(
        key,
        file,
        line,
        title=_title(fields),
        authors=_names(named),
        year=find_year(next(filter(None, dates), "")),
        doi=find_doi(_verbatim(get("doi", ""))) or doi_in_link(url) or _doi_in_note(note),
        url=url or None,
        isbn=find("isbn", get("isbn", "")),
        pmid=pmid,
        arxiv=arxiv,
        attachments=_attachments(get("file") or get("pdf") or get("local-url") or ""),
        aliases=_aliases(key, get("ids", "")),
        entry_type=get("entrysubtype") or fields[_TYPE],
        venue=plain(venue or parent.get("title") or get("howpublished", "")),
        remarks=" ".join(filter(None, map(get, ("note", "pubstate", "year", "volume", "pages")))),
        has_all_authors="author" in fields and named == people,
        has_et_al=named != people,
        has_pages="pages" in fields or "volume" in fields,
    )


def _title(fields: dict[str, str]) -> str | None:
    title, subtitle = plain(fields.get("title", "")), plain(fields.get("subtitle", ""))
    return f"{title}: {subtitle}" if title and subtitle else title or None


def _pmid_and_arxiv_id(fields: dict[str, str], url_and_note: str) -> tuple[str | None, str | None]:
    get = fields.get
    eprint, archive = get("eprint", "").strip(), (get("eprinttype") or get("archiveprefix") or "").lower()
    pmid = get("pmid", "").strip() or (eprint if archive in ("pubmed", "pmid") else "")
    places = [eprint, get("journal", ""), get("journaltitle", ""), get("volume", ""), url_and_note]
    if eprint and archive in ("arxiv", ""):
        places.insert(0, f"arXiv:{eprint}")
    return pmid if pmid.isdecimal() else find("pmid", url_and_note), find("arxiv", "\n".join(places))


def _doi_in_note(note: str) -> str | None:
    """The DOI with which a note starts. One further on may be another work's."""
    return find_doi(note) if note.lower().lstrip().startswith("doi") else None


def _verbatim(value: str) -> str:
    """A link or a DOI without the TeX escapes that exporters put in."""
    value = value.replace("$<$", "<").replace("$>$", ">")
    if "\\" in value or "{" in value:
        value = (
            re.sub(r"\\textunderscore *", "_", value).replace("\\textless", "<").replace("\\textgreater", ">")
        )
        value = re.sub(
            r"\\(?:url|doi(?=\{))|[\\{}]", lambda found: "doi:" if found[0] == "\\doi" else "", value
        )
    return value


def _split(value: str, separator: str) -> list[str]:
    """The parts between the separators that stand outside braces."""
    if "{" not in value:
        return re.split(separator, value)
    parts, start, depth = [], 0, 0
    for found in re.finditer(rf"[{{}}]|{separator}", value):
        if found[0] in "{}":
            depth += 1 if found[0] == "{" else -1
        elif depth == 0:
            parts.append(value[start : found.start()])
            start = found.end()
    return [*parts, value[start:]]


def _names(value: str) -> tuple[str, ...]:
    names = _split(value, " (?:and|AND) ")
    return tuple(filter(None, (_name(name) for name in names if name != "others")))


def _name(written: str) -> str:
    """The name as `Family, Given`."""
    if "family=" in written:
        named = {
            key.strip(): value for key, _, value in (part.partition("=") for part in _split(written, ","))
        }
        name = f"{named.get('prefix', '')} {named.get('family', '')}, {named.get('given', '')}"
        return plain(name).strip(",")
    if "," in written and len(parts := _split(written, ",")) > 1:
        return plain(f"{parts[0].strip()}, {parts[-1]}").strip(",")
    if "{" in written or "\\" in written or "~" in written:
        words = [word for word in map(plain, _split(written, r"(?<!\\)[ ~]")) if word]
    else:
        words = written.split()
    family = next((index for index, word in enumerate(words) if word[0].islower()), len(words) - 1)
    return ", ".join(filter(None, (" ".join(words[family:]), " ".join(words[:family]))))


def _aliases(key: str, ids: str) -> tuple[str, ...]:
    listed = tuple(ids.replace(",", " ").split())
    return (*listed, key.replace("\\_", "_")) if "\\_" in key else listed


def _attachments(value: str) -> tuple[str, ...]:
    """The paths in a `file` field. Zotero's are bare, JabRef's and Mendeley's are `description:path:type`."""
    if not value:
        return ()
    paths = []
    for item in re.split(r"(?<!\\);", value.replace("$\\backslash$", "\\")):
        parts = re.split(r"(?<!\\):(?![\\/]{1,2}(?<=\b[A-Za-z]:.))", item.strip().removeprefix("file://"))
        path = ":".join(parts[1:-1] if len(parts) > 2 else parts)
        paths.append(
            re.sub(r"\\([:;_&%#\\])", r"\1", re.sub(r"\{(\\[^{}]*(?:\{.\})?)\}", _plain_group, path))
        )
    return tuple(filter(None, paths))


def _plain_group(group: re.Match[str]) -> str:
    return plain(group[1])
