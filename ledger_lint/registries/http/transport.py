"""One HTTP request and its reply, within limits of size and time. It follows no redirect."""

import http.client
import socket
import ssl
import time
import urllib.request
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from urllib.parse import urlsplit


class Reply(NamedTuple):
    status: int
    body: bytes
    headers: Mapping[str, str] = {}
    """With names in lower case."""


class Limits(NamedTuple):
    most_bytes: int
    silence_seconds: float
    total_seconds: float
    addresses: tuple[str, ...] = ()
    """The only ones to connect to. A host that is looked up again could give another than was checked."""


class TooLarge(OSError):
    pass


class Transport:
    """Trusts the certificates that the system does, and uses its proxy unless the mirror is local."""

    def __init__(self, mirror: str) -> None:
        is_local = urlsplit(mirror).hostname in ("127.0.0.1", "::1", "localhost")
        self._proxies = {} if is_local else urllib.request.getproxies()

    def send(self, request: urllib.request.Request, limits: Limits) -> Reply:
        """Raises `OSError` or `HTTPException`, but for no status."""
        import truststore

        # A context shakes hands with one server at a time, so if shared, a stalled server would stop all.
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        opener = urllib.request.OpenerDirector()
        opener.add_handler(urllib.request.ProxyHandler(self._proxies))
        opener.add_handler(_Handler(context, urlsplit(request.full_url).hostname, limits.addresses))
        opener.add_handler(urllib.request.UnknownHandler())
        with opener.open(request, timeout=limits.silence_seconds) as response:
            headers = {name.lower(): value for name, value in response.headers.items()}
            return Reply(response.status, _body(response, limits), headers)


class _Handler(urllib.request.HTTPHandler, urllib.request.HTTPSHandler):
    def __init__(self, context: ssl.SSLContext, host: str | None, addresses: tuple[str, ...]) -> None:
        urllib.request.HTTPSHandler.__init__(self, context=context)
        self._host, self._addresses = host, addresses

    def do_open(self, http_class: Callable[..., Any], req: urllib.request.Request, **arguments: Any) -> Any:
        def connection(*given: Any, **named: Any) -> Any:
            made = http_class(*given, **named)
            made._create_connection = self._connect
            return made

        return super().do_open(connection, req, **arguments)

    def _connect(self, target: tuple[str, int], *more: Any) -> socket.socket:
        """The target is the proxy, if there is one."""
        host, port = target
        *others, last = self._addresses if self._addresses and host.lower() == self._host else (host,)
        for address in others:
            try:
                return socket.create_connection((address, port), *more)
            except OSError:
                continue
        return socket.create_connection((last, port), *more)


def _body(response: http.client.HTTPResponse, limits: Limits) -> bytes:
    """The socket's time-out does not end a reply that trickles in for ever."""
    deadline, body = time.monotonic() + limits.total_seconds, bytearray()
    if (response.length or 0) > limits.most_bytes:
        raise TooLarge
    while chunk := response.read1(1 << 16):
        body += chunk
        if len(body) > limits.most_bytes:
            raise TooLarge
        if time.monotonic() > deadline:
            raise TimeoutError
    if response.length:
        raise http.client.IncompleteRead(b"")
    return bytes(body)
