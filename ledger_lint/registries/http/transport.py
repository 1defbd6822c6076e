"""One HTTP request and its reply, within limits of size and time.

It uses httpx2's transport and not its client, which would keep cookies, read each redirect, and log
addresses that hold a key. The library is imported late, since a run that the cache answers sends nothing.
"""

import ssl
import time
import urllib.request
import weakref
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from ledger_lint.settings import user_settings

if TYPE_CHECKING:
    import httpx2

TIMED_OUT = "timed out"


class Reply(NamedTuple):
    status: int
    body: bytes
    headers: Mapping[str, str] = {}
    """With names in lower case."""

    @property
    def redirect(self) -> str | None:
        """The address that it sends the client on to, if any."""
        return self.headers.get("location") if self.status in (301, 302, 303, 307, 308) else None

    @property
    def media_type(self) -> str:
        return self.headers.get("content-type", "").partition(";")[0].strip().lower()


class Limits(NamedTuple):
    most_bytes: int
    silence_seconds: float
    total_seconds: float
    addresses: tuple[str, ...] = ()
    """The only ones to connect to. A host that is looked up again could give another than was checked."""


class NoReply(Exception):
    """The message is the cause in a few fixed words. The library's own could hold an address with a key."""


class TooLarge(NoReply):
    pass


def proxy_for(url: str) -> str | None:
    """The system's proxy for this address, or else the user's. This computer is asked directly."""
    parts = urlsplit(url)
    proxy = urllib.request.getproxies().get(parts.scheme)
    if not proxy and parts.scheme == "https":
        proxy = user_settings.variable("HTTPS_PROXY")
    if (
        not proxy
        or parts.hostname in ("127.0.0.1", "::1", "localhost")
        or urllib.request.proxy_bypass(parts.netloc)
    ):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


class Transport:
    """Keeps its connections open, and trusts the system's certificates.

    It is for one thread at a time. On Windows and macOS, threads that shared its TLS context would wait
    for each other's handshakes, and with an old truststore could skip the check of a certificate.
    """

    def __init__(self) -> None:
        self._pools: dict[tuple[str, str], httpx2.HTTPTransport] = {}
        self.sent_at = 0.0
        """When the last request left, which is after its connection was made. By `time.monotonic`."""
        self._open_pools = ExitStack()
        weakref.finalize(self, self._open_pools.close)

    def get(self, url: str, headers: Mapping[str, str], limits: Limits) -> Reply:
        """The reply, whatever its status. No redirect is followed. Raises `NoReply`."""
        import httpx2

        try:
            with closing(self._open(url, headers, limits)) as response:
                return Reply(
                    response.status_code, _body(response, limits), dict(response.headers.multi_items())
                )
        except httpx2.TimeoutException:
            raise NoReply(TIMED_OUT) from None
        # The last three come from settings that cannot be used, such as a SOCKS proxy.
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, ImportError, OSError) as error:
            raise NoReply("no trusted connection" if _is_of_tls(error) else "no connection") from None

    def _open(self, url: str, headers: Mapping[str, str], limits: Limits) -> "httpx2.Response":
        """The response of the first address that takes a connection, with its body still unread."""
        import httpx2

        pool, named = self._pool_for(url), httpx2.URL(url)
        host = named.raw_host.decode()
        headers = {"Host": named.netloc.decode(), "Accept-Encoding": "gzip", **headers}
        timeout = httpx2.Timeout(limits.silence_seconds).as_dict()
        extensions = {"sni_hostname": host, "timeout": timeout, "trace": self._note}

        def ask(address: str) -> httpx2.Response:
            target = named.copy_with(host=address)
            return pool.handle_request(httpx2.Request("GET", target, headers=headers, extensions=extensions))

        *others, last = limits.addresses if limits.addresses and not proxy_for(url) else (host,)
        for address in others:
            try:
                return ask(address)
            except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
                if _is_of_tls(error):
                    raise
        return ask(last)

    def _note(self, event: str, _: object) -> None:
        if event.endswith("send_request_headers.started"):
            self.sent_at = time.monotonic()

    def _pool_for(self, url: str) -> "httpx2.HTTPTransport":
        """The connections to this host. Hosts that share an address must each show their own certificate."""
        import httpx2

        scheme, host = urlsplit(url)[:2]
        if (scheme, host) not in self._pools:
            # Loading the authorities is slow, and plain HTTP has no certificate to check.
            pool = httpx2.HTTPTransport(verify=scheme != "http", proxy=proxy_for(url))
            self._pools[scheme, host] = self._open_pools.enter_context(pool)
        return self._pools[scheme, host]


def _body(response: "httpx2.Response", limits: Limits) -> bytes:
    """The unpacked body. The limits hold both for what is sent and for what it unpacks to."""
    import httpx2

    if int(response.headers.get("content-length", 0)) > limits.most_bytes:
        raise TooLarge("too large")
    deadline = time.monotonic() + limits.total_seconds
    sent = _limited(response.iter_raw(), limits.most_bytes, deadline)
    # Only one layer is unpacked: inner ones could keep it busy for hours and never yield a byte to count.
    packing = response.headers.get("content-encoding", "").rpartition(",")[2].strip()
    unpacked = httpx2.Response(200, headers={"content-encoding": packing}, content=sent).iter_bytes()
    return b"".join(_limited(unpacked, limits.most_bytes, deadline))


def _limited(chunks: Iterable[bytes], most_bytes: int, deadline: float) -> Iterator[bytes]:
    """The chunks, until there are too many. A time-out on silence would not end a reply that trickles."""
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > most_bytes:
            raise TooLarge("too large")
        if time.monotonic() > deadline:
            raise NoReply(TIMED_OUT)
        yield chunk


def _is_of_tls(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLError):
        error = error.__context__
    return error is not None
