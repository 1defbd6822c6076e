"""The one way to fetch an address that somebody else chose: public hosts only, at every redirect."""

import ipaddress
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from urllib.parse import quote, urljoin, urlsplit

from ledger_lint.registries.http.client import URL_CHARACTERS, Client, Unanswered
from ledger_lint.registries.http.transport import TIMED_OUT, Limits, NoReply, Reply, TooLarge, proxy_for

LIMITS = Limits(most_bytes=100_000_000, silence_seconds=20, total_seconds=180)
_MOST_REDIRECTS = 7
_WALLS = (401, 402, 403, 429, 451)
_LOCAL_NAMES = (".localhost", ".local", ".internal", ".home.arpa")
_TRANSLATED_IPV4 = ipaddress.ip_network("64:ff9b::/96")
_NOT_PUBLIC = "is not a public address, so it was not asked"

Resolver = Callable[[str], Sequence[str]]


class NotDownloaded(Exception):
    """The message names the host and the cause. It never holds text from a reply."""

    def __init__(self, message: str, cause: str = "bad address") -> None:
        super().__init__(message)
        self.cause = cause
        """In two or three fixed words, for a program to go by."""


def addresses_of(host: str) -> list[str]:
    return list(
        dict.fromkeys(str(one[4][0]) for one in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM))
    )


class Downloader:
    def __init__(
        self,
        client: Client,
        resolve: Resolver | None = None,
        limits: Limits | None = None,
        most_redirects: int = _MOST_REDIRECTS,
    ) -> None:
        """With a mirror, every request goes to the mirror, so by default no name is looked up."""
        self._client, self._limits, self._most_redirects = client, limits or LIMITS, most_redirects
        self._resolve = resolve or (None if client.base else addresses_of)

    def get(self, url: str) -> bytes:
        """The body of the reply. Raises `NotDownloaded`."""
        return self.reply_to(url).body

    def reply_to(self, url: str) -> Reply:
        """The reply with HTTP 200 that the redirects end in. Raises `NotDownloaded`."""
        return self.follow(url)[1]

    def follow(self, url: str) -> tuple[str, Reply]:
        """The address that the redirects end at, and its reply."""
        for _ in range(self._most_redirects + 1):
            url, host = _plain(self._as_at_its_origin(url))
            reply = self._ask(url, host)
            if reply.status == 200:
                return url, reply
            if reply.redirect is None:
                wall = ", as a paywall or a bot wall does" if reply.status in _WALLS else ""
                raise NotDownloaded(f"{host} answered with HTTP {reply.status}{wall}", f"HTTP {reply.status}")
            try:
                url = urljoin(url, reply.redirect)
            except ValueError:
                raise NotDownloaded(f"{host} redirects to something that is no address") from None
        raise NotDownloaded(f"{host} redirects without end", "too many redirects")

    def _as_at_its_origin(self, url: str) -> str:
        mirror = f"{self._client.base}/"
        return f"https://{url.removeprefix(mirror)}" if self._client.base and url.startswith(mirror) else url

    def _ask(self, url: str, host: str) -> Reply:
        limits = self._limits._replace(addresses=self._checked(url, host))
        try:
            return self._client.ask_anonymously(url, limits)
        except TooLarge:
            raise NotDownloaded(
                f"{host} sent more than {limits.most_bytes // 10**6} MB", "too large"
            ) from None
        except (NoReply, Unanswered) as error:
            failure = str(error) or "no connection"
            cause = "timeout" if failure == TIMED_OUT else failure
            raise NotDownloaded(f"{host} did not answer ({failure})", cause) from None

    def _checked(self, url: str, host: str) -> tuple[str, ...]:
        """The addresses to connect to. There are none where a mirror or a proxy looks the host up."""
        if f".{host.rstrip('.')}".endswith(_LOCAL_NAMES):
            raise NotDownloaded(f"{host} {_NOT_PUBLIC}", "non-public address")
        addresses = [written] if (written := _as_number(host)) else self._looked_up(url, host)
        if not all(map(_is_public, addresses)):
            raise NotDownloaded(f"{host} {_NOT_PUBLIC}", "non-public address")
        return () if self._client.base else tuple(addresses)

    def _looked_up(self, url: str, host: str) -> Sequence[str]:
        if self._resolve is None:
            return ()
        with suppress(OSError):
            if addresses := self._resolve(host):
                return addresses
        # Behind some proxies only local names can be looked up, so one that cannot is not local.
        if proxy_for(url):
            return ()
        raise NotDownloaded(f"{host} was not found", "unknown host")


def _plain(url: str) -> tuple[str, str]:
    """The address in ASCII, and its host."""
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        host = ""
    if (
        not host
        or host.strip("abcdefghijklmnopqrstuvwxyz0123456789.:-_")
        or parts.scheme not in ("http", "https")
    ):
        raise NotDownloaded("the link is not a web address")
    if "@" in parts.netloc:
        raise NotDownloaded(f"the link to {host} carries a user name")
    place = (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")
    rest = f"{parts.path}?{parts.query}" if parts.query else parts.path
    return f"{parts.scheme}://{place}{quote(rest, safe=URL_CHARACTERS, errors='replace')}", host


def _as_number(host: str) -> str | None:
    """The IP address that `host` spells, also as `0x7f.1` or `2130706433`. None for a name."""
    with suppress(ValueError):
        return str(ipaddress.ip_address(host))
    with suppress(OSError):
        return socket.inet_ntoa(socket.inet_aton(host.rstrip(".")))
    return None


def _is_public(written: str) -> bool:
    address = ipaddress.ip_address(written)
    if isinstance(address, ipaddress.IPv6Address):
        if address in _TRANSLATED_IPV4:
            address = ipaddress.IPv4Address(address.packed[-4:])
        else:
            address = address.ipv4_mapped or address.sixtofour or address
    is_site_local = isinstance(address, ipaddress.IPv6Address) and address.is_site_local
    return address.is_global and not (address.is_multicast or address.is_reserved or is_site_local)
