"""`source fetch`: downloads a legal open copy of each cited work that has no file yet."""

import os
import time
from collections.abc import Iterator, Sequence
from datetime import date
from hashlib import md5, sha256
from pathlib import Path
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit

from ledger_lint import files, identifiers
from ledger_lint.errors import Refused
from ledger_lint.identifiers import doi_link, in_url, normal
from ledger_lint.registries.compare import titles
from ledger_lint.registries.http.client import Client
from ledger_lint.registries.http.download import Downloader, NotDownloaded
from ledger_lint.registries.model import Cited, OpenCopy, Work
from ledger_lint.registries.open_copies import open_copies
from ledger_lint.sources.library.downloaded import fault_of
from ledger_lint.sources.library.origins import Origin
from ledger_lint.sources.model import CitedWork
from ledger_lint.sources.verdict import OTHER_WORK
from ledger_lint.store import source_folder
from ledger_lint.text.messages import did_you_mean
from ledger_lint.workflows.sources.cited_works import CitedWorks

ALL_SILENT = "no service answered, so nothing was fetched. Check the connection and try again."
_MOST_TRIES = 6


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


class Fetcher:
    def __init__(self, works: CitedWorks, keys: Sequence[str] = ()) -> None:
        if unknown := next((key for key in keys if not works.knows(key)), None):
            hint = did_you_mean(unknown, (one.key for one in works.cited()))
            raise Refused(f"`{unknown}` is neither cited nor in the bibliography.{hint}")
        self._works, self.client = works, Client()
        self._downloader = Downloader(self.client)
        wanted = list(map(works.wanted, dict.fromkeys(keys))) if keys else works.cited()
        with works.finder() as finder:
            self._at_hand = {work: finder.files_of(work) for work in wanted}
        self.waiting = list(self._at_hand)
        """The works that have not had their turn."""

    @property
    def is_all_silent(self) -> bool:
        return bool(self.client.outages) and not self.client.has_answer

    def fetch(self, most_seconds: float = float("inf")) -> Iterator[Fetched]:
        """What became of each waiting work. Each file is saved as it arrives, so stopping loses none."""
        deadline = time.monotonic() + most_seconds
        while self.waiting and time.monotonic() < deadline:
            yield self._fetch(self.waiting.pop(0))

    def _fetch(self, work: CitedWork) -> Fetched:
        missing = Fetched(work.key, "missing", link=_link_to(work))
        if self._at_hand[work]:
            source = self._at_hand[work][0]
            if source.is_other_work:
                return missing._replace(reasons=(f"{source.file.name} {OTHER_WORK}; rename or remove it",))
            return Fetched(work.key, "present", source.file)
        if not (identifiers := _identifiers(work)):
            return missing._replace(reasons=("it has no DOI, PMID or arXiv id to look it up by",))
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
        file = self._folder() / f"{source_folder.stem_for(work.key)}.{'xml' if copy.is_xml else 'pdf'}"
        if os.path.lexists(file):
            raise NotDownloaded(f"{file.name} exists already, and was left alone")
        digest, today = sha256(data).hexdigest(), date.today().isoformat()
        origin = Origin(file.name, digest, copy.service, copy.url, copy.version, copy.licence, today)
        source_folder.save(self._works.project, file, data, origin)
        return Fetched(work.key, "fetched", file, origin)

    def _folder(self) -> Path:
        project = self._works.project
        folders = [home / "sources" for home in self._works.homes]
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
