"""`source fetch`: downloads a legal open copy of each cited work that has no file, or a named address."""

import os
import re
import time
from collections.abc import Iterator, Sequence
from datetime import date
from hashlib import md5, sha256
from pathlib import Path
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote, urlsplit

from ledger_lint import files, identifiers
from ledger_lint.errors import Refused
from ledger_lint.identifiers import doi_link, in_url, normal
from ledger_lint.registries.compare import titles
from ledger_lint.registries.http import content
from ledger_lint.registries.http.client import Client
from ledger_lint.registries.http.download import Downloader, NotDownloaded
from ledger_lint.registries.model import Cited, OpenCopy, Work
from ledger_lint.registries.open_copies import open_copies
from ledger_lint.sources.library import named_page
from ledger_lint.sources.library.downloaded import fault_of
from ledger_lint.sources.library.origins import Origin, without_secrets
from ledger_lint.sources.model import STUB, CitedWork, Unreadable
from ledger_lint.sources.text.read import source_in
from ledger_lint.sources.verdict import OTHER_WORK
from ledger_lint.store import source_folder
from ledger_lint.text.messages import did_you_mean
from ledger_lint.workflows.sources.cited_works import CitedWorks
from ledger_lint.workflows.sources.filing import file_of

ALL_SILENT = "no service answered, so nothing was fetched. Check the connection and try again."
_MOST_TRIES = 6
_SUFFIXES = (".pdf", ".xml", ".html", ".txt")


class Fetched(NamedTuple):
    key: str
    status: Literal["present", "fetched", "missing"]
    file: Path | None = None
    origin: Origin | None = None
    reasons: tuple[str, ...] = ()
    link: str | None = None
    """Where a person can look for a copy."""

    def to_json(self, root: Path) -> dict[str, Any]:
        fields = {
            "file": self.file and files.name_within(self.file, root),
            "origin": self.origin and self.origin.to_json(),
            "reasons": list(self.reasons),
            "link": self.link,
        }
        return {"key": self.key, "status": self.status, **{name: one for name, one in fields.items() if one}}


class _Whence(NamedTuple):
    service: str
    url: str
    version: str
    licence: str | None


class Fetcher:
    def __init__(self, works: CitedWorks, keys: Sequence[str] = ()) -> None:
        _refuse_unknown(works, keys)
        self._works, self.client = works, Client()
        self._downloader = Downloader(self.client)
        wanted = list(map(works.wanted, dict.fromkeys(keys))) if keys else works.cited()
        self._there_before = {file for work in wanted for file in _named_files(works, work)}
        with works.finder() as finder:
            self._copies = {
                work: [one for one in finder.files_of(work) if one.draft != STUB] for work in wanted
            }
        self._verified = works.as_verified([one for one in wanted if not _identifiers(one)])
        self.waiting = list(self._copies)
        """The works that have not had their turn."""

    @property
    def is_all_silent(self) -> bool:
        return bool(self.client.outages) and not self.client.has_answer

    def fetch(self, most_seconds: float = float("inf")) -> Iterator[Fetched]:
        """What became of each waiting work. Each file is saved as it arrives, so stopping loses none."""
        deadline = time.monotonic() + most_seconds
        while self.waiting and time.monotonic() < deadline:
            work = self.waiting.pop(0)
            result = self._arrived(work) or self._fetch(work)
            yield (result.status == "missing" and self._arrived(work)) or result

    def _arrived(self, work: CitedWork) -> Fetched | None:
        """The file that another run has saved since this one began."""
        new = (file for file in _named_files(self._works, work) if file not in self._there_before)
        return next((Fetched(work.key, "present", file) for file in new), None)

    def _fetch(self, work: CitedWork) -> Fetched:
        copies, work = self._copies[work], self._verified.get(work, work)
        missing = Fetched(work.key, "missing", link=_link_to(work))
        if copies:
            source = copies[0]
            if source.is_other_work:
                return missing._replace(reasons=(f"{source.file.name} {OTHER_WORK}; rename or remove it",))
            return Fetched(work.key, "present", source.file)
        if not (identifiers := _identifiers(work)):
            way = "; if the link is the work, give it as `--url`" if work.url else ""
            lack = "it has no DOI, PMID or arXiv id to look it up by, and `verify` has found none"
            return missing._replace(reasons=(lack + way,))
        unanswered: list[str] = []
        failures: dict[str, str] = {}
        for copy in open_copies(self.client, identifiers, unanswered):
            if _is_another_work(work, copy):
                return missing._replace(reasons=("its identifier belongs to a work with another title",))
            if copy.url not in failures and len(failures) < _MOST_TRIES:
                try:
                    return self._save(work, copy, self._download(work, copy))
                except NotDownloaded as failure:
                    failures[copy.url] = str(failure)
        reasons = [*failures.values(), *(f"{service} did not answer; try again" for service in unanswered)]
        return missing._replace(reasons=tuple(dict.fromkeys(reasons)) or ("no open copy is known",))

    def _download(self, work: CitedWork, copy: OpenCopy) -> bytes:
        data, host = self._downloader.get(copy.url), urlsplit(copy.url).hostname
        if copy.md5 and md5(data, usedforsecurity=False).hexdigest() != copy.md5:
            raise NotDownloaded(f"{host} sent a file that does not match its checksum")
        titled = [work, work._replace(title=copy.title)] if copy.title else [work]
        if fault := fault_of(data, copy.is_xml, titled):
            raise NotDownloaded(f"{host} sent {fault}")
        return data

    def _save(self, work: CitedWork, copy: OpenCopy, data: bytes) -> Fetched:
        suffix, whence = (
            ".xml" if copy.is_xml else ".pdf",
            _Whence(copy.service, copy.url, copy.version, copy.licence),
        )
        with files.locked(_folder(self._works)):
            return self._arrived(work) or _save(self._works, work, suffix, data, whence)


def fetch_named(works: CitedWorks, keys: Sequence[str], url: str) -> Fetched:
    """Saves the page or PDF at an address that the caller names, if it is the key's work."""
    if len(keys) != 1:
        raise Refused("An address is that of one work, so name exactly one key with it.")
    _refuse_unknown(works, keys)
    work = works.wanted(keys[0])
    _refuse_another(work, file_of(works, work))
    try:
        downloaded = _download_named(work, url.strip())
        with files.locked(_folder(works)):
            _refuse_another(work, next(iter(_named_files(works, work)), None))
            return _save(works, work, *downloaded)
    except NotDownloaded as failure:
        raise Refused(
            f"Nothing was saved: {failure}. A person who has the work in their browser can save it "
            f"as sources/{source_folder.stem_for(work.key)}.html or .pdf."
        ) from None


def _refuse_another(work: CitedWork, taken: Path | None) -> None:
    if taken:
        raise Refused(
            f"`{work.key}` has the file {taken.name} already, which was left alone. "
            "To use another, rename or remove it first."
        )


def _named_files(works: CitedWorks, work: CitedWork) -> list[Path]:
    """The files that have a name under which a download of the work is saved."""
    names = [f"{source_folder.stem_for(work.key)}{suffix}" for suffix in _SUFFIXES]
    places = (home / "sources" / name for home in works.homes for name in names)
    return list(filter(os.path.isfile, places))


def _download_named(work: CitedWork, url: str) -> tuple[str, bytes, _Whence]:
    last, reply = Downloader(Client()).follow(url)
    host, suffix, data = str(urlsplit(last).hostname), ".pdf", reply.body
    text, is_guessed = "", False
    if not content.is_pdf(reply):
        if (page := content.text_of(reply)) is None:
            raise NotDownloaded(f"{host} sent neither a page nor a PDF")
        text, is_guessed = page
        # The server's word on the encoding is not saved with the file. UTF-8 needs none.
        suffix, data = ".html" if content.is_markup(reply, text) else ".txt", text.encode(errors="replace")
    # With no title to go by, a redirect could as well end at a home page or a log-in.
    is_cited = _place(work.url or "") in (_place(last), _place(url if work.title else last))
    try:
        with source_in(data, suffix) as source:
            fault, is_sure = named_page.judge(source, text if suffix == ".html" else None, work, is_cited)
    except Unreadable as cause:
        raise NotDownloaded(f"{host} sent a file that {cause}") from None
    if fault:
        raise NotDownloaded(f"{host} sent {fault}")
    return suffix, data, _Whence(host, url, "published" if is_sure and not is_guessed else "unknown", None)


def _place(url: str) -> str:
    """An address without what never tells two pages apart."""
    return re.sub(r"(?i)\Ahttps?://(www\.)?|/?(#.*)?\Z", "", unquote(url))


def _refuse_unknown(works: CitedWorks, keys: Sequence[str]) -> None:
    if unknown := next((key for key in keys if not works.knows(key)), None):
        hint = did_you_mean(unknown, (one.key for one in works.cited()))
        raise Refused(f"`{unknown}` is neither cited nor in the bibliography.{hint}")


def _save(works: CitedWorks, work: CitedWork, suffix: str, data: bytes, whence: _Whence) -> Fetched:
    file = _folder(works) / f"{source_folder.stem_for(work.key)}{suffix}"
    if os.path.lexists(file):
        raise NotDownloaded(f"{file.name} exists already, and was left alone")
    noted = whence._replace(url=without_secrets(whence.url))
    origin = Origin(file.name, sha256(data).hexdigest(), *noted, date.today().isoformat())
    source_folder.save(works.project, file, data, origin)
    return Fetched(work.key, "fetched", file, origin)


def _folder(works: CitedWorks) -> Path:
    project = works.project
    folders = [home / "sources" for home in works.homes]
    chosen = next(filter(os.path.lexists, folders), folders[0])
    if not files.confined(chosen.name, chosen.parent, [project.boundary]) or os.path.isfile(chosen):
        raise Refused(
            f"{project.name(chosen)} is not a folder inside the project, so nothing is saved there."
        )
    return chosen


def _identifiers(work: CitedWork) -> list[str]:
    pmcid = identifiers.find("pmcid", work.url or "")
    found = [
        in_url(work.url or "")[0],
        f"pmcid:{pmcid}" if pmcid else None,
        *(normal(kind, getattr(work, kind)) for kind in ("doi", "pmid", "arxiv")),
    ]
    return [one for one in found if one and not one.startswith("nct:")]


def _is_another_work(work: CitedWork, copy: OpenCopy) -> bool:
    """Whether the copy has another title, as when the DOI is wrong. A preprint's title may differ."""
    if not (work.title and copy.title) or copy.version == "preprint":
        return False
    return titles.likeness(Cited(title=work.title), Work((), (copy.title,))) == "different"


def _link_to(work: CitedWork) -> str | None:
    if work.doi:
        return doi_link(work.doi)
    if work.arxiv:
        return identifiers.link_to("arxiv", work.arxiv)
    return identifiers.link_to("pmid", work.pmid) if work.pmid else work.url
