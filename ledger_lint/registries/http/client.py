"""HTTP towards the registries: paced, retried once, and given up on when down."""

import math
import os
import threading
import time
from collections.abc import Callable
from email.utils import mktime_tz, parsedate_tz
from typing import NamedTuple, TypeVar
from urllib.parse import quote, urlencode, urljoin, urlsplit

from ledger_lint.errors import LedgerLintError
from ledger_lint.registries.http.transport import TIMED_OUT, Limits, NoReply, Reply, Transport
from ledger_lint.version import __version__

Value = TypeVar("Value")

TIMEOUT_SECONDS = 20.0
_TIMEOUT_IN_A_HURRY = 7.0
"""With a deadline, the last request may outlast it by twice this."""
RETRY_SECONDS = 1.0
_LONGEST_WAIT_SECONDS = 120.0
"""A service that asks for more patience is left alone until its time is nearly up."""
_FAILURES_UNTIL_DOWN = 2
_MOST_REDIRECTS = 5
_BAD_REQUEST = (400, 414)
"""Asking again would change nothing, but the next question may be answered."""
_MOST_BYTES = 64_000_000
_AGENT = f"ledger-lint/{__version__}"
URL_CHARACTERS = "%/:?&=+,;@!$'()*~[]"


class Service(NamedTuple):
    name: str
    host: str
    seconds_apart: float


DOI_ORG = Service("doi.org", "doi.org", 0.1)
CROSSREF = Service("Crossref", "api.crossref.org", 0.2)
DATACITE = Service("DataCite", "api.datacite.org", 0.6)
CROSSCITE = Service("Crosscite", "data.crosscite.org", 0.6)
OPENALEX = Service("OpenAlex", "api.openalex.org", 0.1)
PUBMED = Service("PubMed", "eutils.ncbi.nlm.nih.gov", 0.35)
ARXIV = Service("arXiv", "export.arxiv.org", 3.0)
TRIALS = Service("ClinicalTrials.gov", "clinicaltrials.gov", 1.0)
SERVICES = (DOI_ORG, CROSSREF, DATACITE, CROSSCITE, OPENALEX, PUBMED, ARXIV, TRIALS)
PMC_IDS = Service("PMC's id converter", "pmc.ncbi.nlm.nih.gov", 0.35)
PMC_CLOUD = Service("PMC", "pmc-oa-opendata.s3.amazonaws.com", 0.1)
EUROPE_PMC = Service("Europe PMC", "www.ebi.ac.uk", 0.2)
SEMANTIC_SCHOLAR = Service("Semantic Scholar", "api.semanticscholar.org", 6.0)
OPEN_LIBRARY = Service("Open Library", "openlibrary.org", 1.0)
_OTHER_SERVICES = (PMC_IDS, PMC_CLOUD, EUROPE_PMC, SEMANTIC_SCHOLAR, OPEN_LIBRARY)
_SECONDS_APART_ELSEWHERE = 1.0


class OddReply(Exception):
    """Neither a record nor the registry's own way of saying that it has none."""


class Unanswered(Exception):
    """The message is ours alone: a reply or a URL could hold a key."""


class BadRequest(Unanswered):
    """The service is up, and objects to something in the question."""


class LeftTheRegistries(Unanswered):
    """A redirect to some other host, which we do not follow."""


class _Redirect(NamedTuple):
    location: str


class _HostState:
    """The connection to a service, when it may be asked next, and how often in a row it has failed."""

    def __init__(self, service: Service) -> None:
        self.service = service
        self.lock = threading.Lock()
        """Held during a request, so that the service gets one at a time."""
        self.transport = Transport()
        self.free_at = 0.0
        self.failures = 0


class Client:
    def __init__(self, deadline: float = math.inf) -> None:
        """Nothing is asked or waited for past the `deadline`, a reading of `time.monotonic`."""
        self.base = _mirror()
        self._deadline = deadline
        self.is_out_of_time = False
        self.outages: dict[str, str] = {}
        """The last failure of each service that had one."""
        self.has_answer = False
        self.stopped = threading.Event()
        self._contact = _credential("LEDGER_LINT_CONTACT")
        self._ncbi_key = _credential("NCBI_API_KEY")
        self._openalex_key = _credential("OPENALEX_API_KEY")
        self._scholar_key = _credential("SEMANTIC_SCHOLAR_API_KEY")
        self._states = {service.host: _HostState(service) for service in (*SERVICES, *_OTHER_SERVICES)}
        self._free_openalex = _HostState(OPENALEX)

    def ask(self, url: str, read: Callable[[Reply], Value], accept: str = "application/json") -> Value:
        """What `read` makes of the reply, or `Unanswered`. `read` raises `OddReply` for a strange one."""
        for _ in range(_MOST_REDIRECTS):
            state = self._state_for(url)
            with state.lock:
                outcome = self._ask_twice(state, url, read, accept)
            if not isinstance(outcome, _Redirect):
                self.has_answer = True
                return outcome
            if not (target := self._registry_url(url, outcome.location)):
                # doi.org sends a DOI on to its publisher. Anywhere else it is a login page or a filter.
                if state.service != DOI_ORG:
                    self.outages[state.service.name] = "a redirect to another host"
                raise LeftTheRegistries
            url = target
        self.outages[state.service.name] = "endless redirects"
        raise Unanswered

    def ask_anonymously(self, url: str, limits: Limits) -> Reply:
        """One paced request to any host, with no key or contact address. Only `Downloader` may call it."""
        host = urlsplit(url).netloc
        state = self._states.setdefault(host, _HostState(Service(host, host, _SECONDS_APART_ELSEWHERE)))
        with state.lock:
            return self._exchange(state, url, {"User-Agent": _AGENT, "Accept": "*/*"}, limits)

    def _state_for(self, url: str) -> _HostState:
        """The service's state. OpenAlex has two, as it still gives single works when it refuses lists."""
        parts = urlsplit(url)
        is_free = parts.netloc == OPENALEX.host and parts.path.startswith("/works/")
        return self._free_openalex if is_free else self._states[parts.netloc]

    def _ask_twice(
        self, state: _HostState, url: str, read: Callable[[Reply], Value], accept: str
    ) -> Value | _Redirect:
        if state.failures >= _FAILURES_UNTIL_DOWN or state.free_at - time.monotonic() > _LONGEST_WAIT_SECONDS:
            raise Unanswered
        url, headers = self._with_credentials(state.service, url, accept)
        for _ in range(2):
            reply = None
            try:
                reply = self._exchange(state, url, headers, self._limits(state))
                if reply.status in _BAD_REQUEST:
                    self.outages[state.service.name] = f"HTTP {reply.status}"
                    raise BadRequest
                outcome = read(reply) if reply.redirect is None else _Redirect(reply.redirect)
            except (NoReply, OddReply) as error:
                failure = _fault_of(reply) if reply else str(error)
            else:
                state.failures = 0
                return outcome
            wait = max(RETRY_SECONDS, _retry_after(reply))
            state.free_at = max(state.free_at, time.monotonic() + wait)
            if wait > _LONGEST_WAIT_SECONDS:
                break
        # One service that hangs must not use up all of a short call, and again on every next one.
        is_hanging = failure == TIMED_OUT and self._deadline < math.inf
        state.failures += _FAILURES_UNTIL_DOWN if is_hanging else 1
        self.outages[state.service.name] = failure
        raise Unanswered

    def _limits(self, state: _HostState) -> Limits:
        if self._deadline == math.inf:
            return Limits(_MOST_BYTES, TIMEOUT_SECONDS, 3 * TIMEOUT_SECONDS)
        left = self._deadline - max(state.free_at, time.monotonic())
        if left <= 0:
            self.is_out_of_time = True
            raise Unanswered
        seconds = min(TIMEOUT_SECONDS, _TIMEOUT_IN_A_HURRY)
        return Limits(_MOST_BYTES, seconds, min(seconds, left))

    def _exchange(self, state: _HostState, url: str, headers: dict[str, str], limits: Limits) -> Reply:
        self.pause(max(0.0, state.free_at - time.monotonic()))
        if self.stopped.is_set():
            raise Unanswered
        reply = None
        try:
            reply = state.transport.get(self._routed(url), headers, limits)
            return reply
        finally:
            state.free_at = time.monotonic() + self._seconds_apart(state.service, url, reply)

    def pause(self, seconds: float) -> None:
        self.stopped.wait(seconds)

    def _seconds_apart(self, service: Service, url: str, reply: Reply | None) -> float:
        if service == PUBMED and self._ncbi_key:
            return 0.11
        if service == SEMANTIC_SCHOLAR and self._scholar_key:
            return 1.1
        if service != CROSSREF:
            return service.seconds_apart
        if (limit := _number(reply, "x-rate-limit-limit")) >= 1:
            return min(TIMEOUT_SECONDS, (_number(reply, "x-rate-limit-interval") or 1) / limit)
        is_list = urlsplit(url).path == "/works"
        return (0.34 if self._contact else 1.0) if is_list else service.seconds_apart

    def _with_credentials(self, service: Service, url: str, accept: str) -> tuple[str, dict[str, str]]:
        """The URL and the headers to send. Each credential goes only to the service that it is meant for."""
        headers = {"Accept": accept, "User-Agent": _AGENT}
        if self._contact and service in (CROSSREF, DATACITE):
            headers["User-Agent"] += f" (mailto:{self._contact})"
        if self._openalex_key and service == OPENALEX:
            headers["Authorization"] = f"Bearer {self._openalex_key}"
        if self._scholar_key and service == SEMANTIC_SCHOLAR:
            headers["x-api-key"] = self._scholar_key
        if service == PUBMED:
            extras = {"tool": "ledger-lint", "email": self._contact, "api_key": self._ncbi_key}
            url += ("&" if "?" in url else "?") + urlencode({k: v for k, v in extras.items() if v})
        return url, headers

    def _routed(self, url: str) -> str:
        return f"{self.base}/{url.partition('://')[2]}" if self.base else url

    def _registry_url(self, asked: str, location: str) -> str | None:
        """Where a redirect leads, as a registry's own URL even if a mirror wrote it. None if elsewhere."""
        try:
            at_mirror = urljoin(f"{self.base}/", location).removeprefix(f"{self.base}/")
            is_mirrored = self.base and at_mirror.partition("/")[0] in self._states
            parts = urlsplit(f"https://{at_mirror}" if is_mirrored else urljoin(asked, location))
        except ValueError:
            return None
        own, host = urlsplit(asked).netloc, parts.netloc.lower()
        host = own if host == own else host.removeprefix("www.").removeprefix("dx.")
        if parts.scheme not in ("http", "https") or host not in (own, *(one.host for one in SERVICES)):
            return None
        rest = f"{parts.path}?{parts.query}" if parts.query else parts.path
        return f"https://{host}{quote(rest, safe=URL_CHARACTERS)}"


def url_of(service: Service, path: str, **query: object) -> str:
    address = f"https://{service.host}/{quote(path).replace('/.', '/%2E')}"
    return f"{address}?{urlencode(query, safe=':,/')}" if query else address


def _number(reply: Reply | None, header: str) -> int:
    text = reply.headers.get(header, "").strip().removesuffix("s") if reply else ""
    return int(text[:9]) if text.isascii() and text.isdigit() else 0


def _retry_after(reply: Reply | None) -> float:
    """The seconds that the reply asks us to wait, or 0."""
    if not (reply and (until := parsedate_tz(reply.headers.get("retry-after", "")))):
        return _number(reply, "retry-after")
    # A date is counted from the reply's own, since this computer's clock may be wrong.
    sent = parsedate_tz(reply.headers.get("date", ""))
    try:
        return mktime_tz(until) - (mktime_tz(sent) if sent else time.time())
    except (ValueError, OverflowError):
        return 0


def _fault_of(reply: Reply) -> str:
    return "a reply that makes no sense" if reply.status == 200 else f"HTTP {reply.status}"


def mirror_setting() -> str:
    return os.environ.get("LEDGER_LINT_REGISTRY_URL", "").strip().rstrip("/")


def _mirror() -> str:
    base = mirror_setting()
    try:
        parts = urlsplit(base)
        is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        base.encode("ascii"), (parts.hostname or "").encode("idna")
    except ValueError:
        is_usable = False
    if base and (not is_usable or any(char in base for char in " ?#@")):
        raise LedgerLintError(
            "LEDGER_LINT_REGISTRY_URL must be a plain http:// or https:// address, with no password or query."
        )
    return base


def _credential(variable: str) -> str:
    value = os.environ.get(variable, "").strip()
    if not (value.isascii() and value.isprintable()):
        raise LedgerLintError(f"{variable} holds a character that cannot be sent; set it again.")
    return value
