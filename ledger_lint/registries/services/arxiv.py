"""The arXiv API, the authority on arXiv ids. It is always asked without a version first."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from ledger_lint.document.values import dig
from ledger_lint.identifiers import normal, value_of
from ledger_lint.registries.compare.titles import search_words
from ledger_lint.registries.compare.words import GREEK
from ledger_lint.registries.http.client import Client, OddReply, Unanswered
from ledger_lint.registries.http.hosts import ARXIV, url_of
from ledger_lint.registries.http.transport import Reply
from ledger_lint.registries.model import Cited, OpenCopy, Work
from ledger_lint.registries.replies import person_named, plain, texts, work_of, xml_in

BATCH = 100
_ATOM = "{http://www.w3.org/2005/Atom}"
_ACCEPT = "application/atom+xml"
_ACCEPTED = re.compile(
    r"(?is)\A(?!.*(?:submitted|under review|reject)).*(?:accept|publish|appear|\b20[0-9]{2}\b)"
)
"""A comment that may say where the paper came out, and not only where it was sent."""
_LONGEST_REFERENCE = 200
_AS_TYPED = str.maketrans({"’": "'"} | {letter: f" {name} " for letter, name in GREEK.items()})


def _url(**query: object) -> str:
    return url_of(ARXIV, "api/query", **query)


def batch(client: Client, ids: Sequence[str]) -> list[Work]:
    return client.ask(_url(id_list=",".join(map(value_of, ids)), max_results=len(ids)), read_feed, _ACCEPT)


def single(client: Client, identifier: str) -> Work | None:
    """The record, or None if arXiv denies the id."""
    works = batch(client, [identifier])
    if works and identifier not in works[0].identifiers:
        raise Unanswered
    return next(iter(works), None)


def with_all_versions(client: Client, identifier: str) -> Work | None:
    """The record with the titles, authors and years of all its versions."""
    url = _url(id_list=value_of(identifier), max_results=1)
    latest = client.ask(url, _read_versions, _ACCEPT)
    if not latest:
        return None
    work, version = latest[0]
    earlier = [f"{identifier}v{number}" for number in range(1, min(version, BATCH))]
    works = [work, *(batch(client, earlier) if earlier else ())]
    dropped = dict.fromkeys(name for one in works for name in one.authors if name not in work.authors)
    return work._replace(
        titles=tuple(dict.fromkeys(title for one in works for title in one.titles)),
        authors=(*work.authors, *dropped),
        has_all_authors=all(one.has_all_authors and one.authors == work.authors for one in works),
        years=tuple(sorted({year for one in works for year in one.years})),
        partial=len(works) < version,
    )


def search(client: Client, cited: Cited) -> list[Work]:
    """As it is written, and then as most authors type it: with a plain apostrophe, and Greek in TeX."""
    written = search_words(cited.title)
    for phrase in dict.fromkeys([written, " ".join(written.translate(_AS_TYPED).split())]):
        if works := client.ask(_url(search_query=f'ti:"{phrase}"', max_results=10), read_feed, _ACCEPT):
            return works
    return []


def copies(client: Client, identifier: str) -> Iterator[OpenCopy]:
    """The latest version, named in the link so that the note of its origin stays true."""
    url = _url(id_list=value_of(identifier), max_results=1)
    for work, version in client.ask(url, _read_versions, _ACCEPT)[:1]:
        link = url_of(ARXIV, f"pdf/{value_of(identifier)}v{version}")
        yield OpenCopy(ARXIV.name, link, "preprint", title=work.titles[0] if work.titles else "")


def read_feed(reply: Reply) -> list[Work]:
    return [work for work, _ in _read_versions(reply)]


def _read_versions(reply: Reply) -> list[tuple[Work, int]]:
    feed = xml_in(reply, f"{_ATOM}feed")
    entries = feed.findall(f"{_ATOM}entry")
    if not entries and texts(feed, "{*}totalResults") != ["0"]:
        raise OddReply
    return [_entry(entry) for entry in entries]


def _entry(entry: Element) -> tuple[Work, int]:
    name = entry.findtext(f"{_ATOM}id", "").strip().partition("/abs/")[2]
    if not (identifier := normal("arxiv", name)):
        raise OddReply
    version = int(found[1]) if (found := re.search(r"v([0-9]{1,4})$", name)) else 1
    comments, journal = texts(entry, "{*}comment"), texts(entry, "{*}journal_ref")
    is_withdrawn = re.search(r"(?i)\bwithdrawn\b", " ".join(comments))
    work = work_of(
        [identifier],
        texts(entry, f"{_ATOM}title"),
        map(person_named, texts(entry, f"{_ATOM}author/{_ATOM}name")),
        texts(entry, f"{_ATOM}published", f"{_ATOM}updated"),
        " ".join(texts(entry, f"{_ATOM}summary")),
        venues=[*journal, *filter(_ACCEPTED.search, comments)],
        has_all_authors=True,
        published_as=normal("doi", entry.findtext("{*}doi")) or plain(dig(journal, 0))[:_LONGEST_REFERENCE],
        kind="preprint",
        concern="its comments say that it may be withdrawn" if is_withdrawn else "",
        partial=version > 1,
    )
    return work, version
