"""HTTP towards the registries: paced, retried after ever longer pauses, and given up on when down."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from email.utils import mktime_tz, parsedate_tz
from typing import NamedTuple, TypeVar
from urllib.parse import quote, urlencode, urljoin, urlsplit

from ledger_lint import progress
from ledger_lint.registries.http.hosts import (
    CROSSREF,
    DATACITE,
    DOI_ORG,
    OPENALEX,
    OTHER_SERVICES,
    PUBMED,
    SEMANTIC_SCHOLAR,
    SERVICES,
    Service,
    mirror,
)
from ledger_lint.registries.http.transport import TIMED_OUT, Limits, NoReply, Reply, Transport
from ledger_lint.settings import user_settings
from ledger_lint.version import __version__

Value = TypeVar("Value")

TIMEOUT_SECONDS = 20.0
_TIMEOUT_IN_A_HURRY = 7.0
"""With a deadline, the last request may outlast it by twice this."""
_FIRST_RETRY_SECONDS = 1.0
_PATIENCE_SECONDS = 100.0
"""The most that is waited for a service between two of its answers."""
_NOTABLE_SECONDS = 10.0
_FAILURES_UNTIL_DOWN = 4
_MARGIN = 1.03
"""Some requests take longer to arrive, so they are sent a little further apart than they must be."""
_MOST_REDIRECTS = 5
_BAD_REQUEST = (400, 414)
"""Asking again would change nothing, but the next question may be answered."""
_MOST_BYTES = 64_000_000
_AGENT = f"ledger-lint/{__version__}"
URL_CHARACTERS = "%/:?&=+,;@!$'()*~[]"


_SECONDS_APART_ELSEWHERE = 1.0
_SECONDS_APART_WITH_A_KEY = {PUBMED.name: 0.11, SEMANTIC_SCHOLAR.name: 1.05}
_POLITE_CROSSREF = CROSSREF._replace(seconds_apart=0.1, at_once=3)
"""What Crossref allows a caller who gives a contact address."""


class OddReply(Exception):
    """Neither a record nor the registry's own way of saying that it has none."""


class Unanswered(Exception):
    """The message is ours alone: a reply or a URL could hold a key."""


class OutOfTime(Unanswered):
    """The service was not asked, because the deadline has come."""


class BadRequest(Unanswered):
    """The service is up, and objects to something in the question."""


class LeftTheRegistries(Unanswered):
    """A redirect to some other host, which we do not follow."""


class _Redirect(NamedTuple):
    location: str


class _HostState:
    """The connections to a service, when it may be asked next, and its failures since its last answer."""

    def __init__(self, service: Service) -> None:
        self.service = service
        self.turn = threading.Lock()
        """Held by the request that is to be sent next."""
        self.free_at = 0.0
        self.announced: dict[bool, float] = {}
        """The seconds between requests that Crossref has asked for, by whether they are for a list."""
        self.failures = 0
        self.waited = 0.0
        self._slots = threading.Semaphore(service.at_once)
        self._idle = [Transport() for _ in range(service.at_once)]

    @property
    def is_down(self) -> bool:
        return self.failures >= _FAILURES_UNTIL_DOWN

    def hold_off(self, seconds: float) -> None:
        self.free_at = max(self.free_at, time.monotonic() + seconds)

    @contextmanager
    def connection(self) -> Iterator[Transport]:
        with self._slots:
            transport = self._idle.pop()
            try:
                yield transport
            finally:
                self._idle.append(transport)


class Client:
    def __init__(self, deadline: float = math.inf, warn: Callable[[str], None] = lambda _: None) -> None:
        """Nothing is asked or waited for past the `deadline`, a reading of `time.monotonic`.

        `warn` hears of each long pause that a failing service causes.
        """
        self.base = mirror()
        self._deadline, self._warn = deadline, warn
        self.is_out_of_time = False
        self.outages: dict[str, str] = {}
        """The last failure of each service that left a question unanswered."""
        self.has_answer = False
        self.stopped = threading.Event()
        self._contact = user_settings.variable("LEDGER_LINT_CONTACT")
        services = (*SERVICES, *OTHER_SERVICES)
        self._keys = {one.name: user_settings.variable(one.key) for one in services if one.key}
        self._states = {service.host: _HostState(service) for service in services}
        if self._contact:
            self._states[CROSSREF.host] = _HostState(_POLITE_CROSSREF)
        self._free_openalex = _HostState(OPENALEX)

    def notes(self) -> list[str]:
        """For each service that left a question unanswered, why, and the key that would help."""
        states = {state.service.name: state for state in self._states.values()}
        return [
            f"{name} did not always answer ({why}), so what only it knows is not checked."
            + self._advice(states[name].service, why)
            for name, why in sorted(self.outages.items())
        ]

    def _advice(self, service: Service, failure: str) -> str:
        if not (service.key and failure.startswith("HTTP")):
            return ""
        status = int(failure.removeprefix("HTTP"))
        if self._keys[service.name]:
            # PubMed answers a bad key with 400.
            is_refused = status in (401, 403) or (status == 400 and service == PUBMED)
            return f" Check your key, {service.key}." if is_refused else ""
        if status in _BAD_REQUEST:
            return ""
        store = f"`ledger-lint verify --set {service.key}`"
        return f" It often refuses callers without a key: get a free one from it, and store it with {store}."

    def waits(self) -> list[str]:
        """The services that a request is waiting seconds for, each with the time that is left."""
        waiting = (state for state in self._states.values() if state.turn.locked())
        left = {state.service.name: state.free_at - time.monotonic() for state in waiting}
        return [f"{name} ({math.ceil(seconds)} s)" for name, seconds in left.items() if seconds > 1.5]

    def ask(self, url: str, read: Callable[[Reply], Value], accept: str = "application/json") -> Value:
        """What `read` makes of the reply, or `Unanswered`. `read` raises `OddReply` for a strange one."""
        for _ in range(_MOST_REDIRECTS):
            state = self._state_for(url)
            with state.connection() as transport:
                outcome = self._ask_twice(state, transport, url, read, accept)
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
        with state.connection() as transport:
            self._wait_for_turn(state, url)
            return self._exchange(state, transport, url, {"User-Agent": _AGENT, "Accept": "*/*"}, limits)

    def _state_for(self, url: str) -> _HostState:
        """The service's state. OpenAlex has two, as it still gives single works when it refuses lists."""
        parts = urlsplit(url)
        is_free = parts.netloc == OPENALEX.host and parts.path.startswith("/works/")
        return self._free_openalex if is_free else self._states[parts.netloc]

    def _ask_twice(
        self, state: _HostState, transport: Transport, url: str, read: Callable[[Reply], Value], accept: str
    ) -> Value | _Redirect:
        url, headers = self._with_credentials(state.service, url, accept)
        for _ in range(2):
            if not state.is_down:
                self._wait_for_turn(state, url)
            if state.is_down:  # perhaps since the wait began
                raise Unanswered
            reply, failures = None, state.failures
            try:
                reply = self._exchange(state, transport, url, headers, self._limits())
                if reply.status in _BAD_REQUEST:
                    self.outages[state.service.name] = f"HTTP {reply.status}"
                    raise BadRequest
                outcome = read(reply) if reply.redirect is None else _Redirect(reply.redirect)
            except (NoReply, OddReply) as error:
                failure = _fault_of(reply) if reply else str(error)
            else:
                if not state.is_down:
                    state.failures, state.waited = 0, 0.0
                return outcome
            # Requests that were under way together fail together, which counts once.
            if state.failures <= failures:
                self._back_off(state, url, failure, _retry_after(reply))
            if state.is_down:
                break
        self.outages[state.service.name] = failure
        # One service that hangs must not use up all of a short call, and again on every next one.
        if failure == TIMED_OUT and self._deadline < math.inf:
            state.failures = _FAILURES_UNTIL_DOWN
        raise Unanswered

    def _back_off(self, state: _HostState, url: str, failure: str, asked_for: float) -> None:
        """Each pause is twice the last. One that cannot be sat out means that the service is down."""
        first = max(_FIRST_RETRY_SECONDS, self._seconds_apart(state, url))
        seconds = max(asked_for, first * 2**state.failures)
        state.failures, state.waited = state.failures + 1, state.waited + seconds
        if state.waited > _PATIENCE_SECONDS or time.monotonic() + seconds >= self._deadline:
            state.failures = _FAILURES_UNTIL_DOWN
        if not state.is_down:
            state.hold_off(seconds)
            if asked_for >= _NOTABLE_SECONDS:
                self._warn(f"Waiting {seconds:.0f} s, as {state.service.name} has asked ({failure}).")

    def _wait_for_turn(self, state: _HostState, url: str) -> None:
        with state.turn:
            waited_for = None
            while waited_for != state.free_at:  # a failure meanwhile makes the pause longer
                waited_for = state.free_at
                if max(waited_for, time.monotonic()) >= self._deadline:
                    self.is_out_of_time = True
                    raise OutOfTime
                seconds = max(0.0, waited_for - time.monotonic())
                with progress.step(
                    f"Waiting {seconds:.0f} s for {state.service.name}" if seconds > 1 else ""
                ):
                    self.pause(seconds)
            if self.stopped.is_set():
                raise Unanswered
            state.free_at = time.monotonic() + _MARGIN * self._seconds_apart(state, url)

    def pause(self, seconds: float) -> None:
        self.stopped.wait(seconds)

    def _limits(self) -> Limits:
        if self._deadline == math.inf:
            return Limits(_MOST_BYTES, TIMEOUT_SECONDS, 3 * TIMEOUT_SECONDS)
        seconds = min(TIMEOUT_SECONDS, _TIMEOUT_IN_A_HURRY)
        return Limits(_MOST_BYTES, seconds, seconds)

    def _exchange(
        self, state: _HostState, transport: Transport, url: str, headers: dict[str, str], limits: Limits
    ) -> Reply:
        reply = transport.get(self._routed(url), headers, limits)
        if state.service.name == CROSSREF.name and (limit := _number(reply, "x-rate-limit-limit")):
            seconds = (_number(reply, "x-rate-limit-interval") or 1) / limit
            state.announced[_is_list(url)] = min(TIMEOUT_SECONDS, seconds)
        # Making the connection took some of the pause, so it is counted again from when the request left.
        state.free_at = max(state.free_at, transport.sent_at + _MARGIN * self._seconds_apart(state, url))
        return reply

    def _seconds_apart(self, state: _HostState, url: str) -> float:
        service = state.service
        if self._keys.get(service.name):
            return _SECONDS_APART_WITH_A_KEY.get(service.name, service.seconds_apart)
        is_list = service.name == CROSSREF.name and _is_list(url)
        usual = (1 / 3 if self._contact else 1.0) if is_list else service.seconds_apart
        return state.announced.get(is_list, usual)

    def _with_credentials(self, service: Service, url: str, accept: str) -> tuple[str, dict[str, str]]:
        """The URL and the headers to send. Each credential goes only to the service that it is meant for."""
        headers, key = {"Accept": accept, "User-Agent": _AGENT}, self._keys.get(service.name)
        if self._contact and service.name in (CROSSREF.name, DATACITE.name):
            headers["User-Agent"] += f" (mailto:{self._contact})"
        if key and service == OPENALEX:
            headers["Authorization"] = f"Bearer {key}"
        if key and service == SEMANTIC_SCHOLAR:
            headers["x-api-key"] = key
        if service == PUBMED:
            extras = {"tool": "ledger-lint", "email": self._contact, "api_key": key}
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


def _is_list(url: str) -> bool:
    return urlsplit(url).path == "/works"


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
