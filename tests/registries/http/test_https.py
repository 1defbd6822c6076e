"""Certificates and proxies, with a server and a proxy of our own on loopback."""

import select
import socket
import ssl
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit
from urllib.request import Request

import pytest
import trustme

from ledger_lint.registries.http.transport import Limits, Transport
from tests.registries.stand_in import serving

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="only on Linux can a variable name a trusted authority"
)
CITED = "doi:10.1234/a, PMID: 12, arXiv:2003.00001 and NCT00000001"
"""One of each kind, so that four threads connect at once."""
PROXY_SETTINGS = ("https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY", "all_proxy", "ALL_PROXY")


@pytest.fixture
def authority(monkeypatch, tmp_path):
    """One that the client trusts."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
    return authority


@contextmanager
def secure_stand_in(authority, name):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(name).configure_cert(context)
    with serving(context) as registries:
        registries.add(doi="10.1234/a", pmid="12", arxiv="2003.00001", nct="NCT00000001")
        yield registries


@contextmanager
def proxy_to(port, tunnels):
    """Notes each tunnel that is asked for, and leads them all to the stand-in."""

    class Tunnel(StreamRequestHandler):
        def handle(self):
            tunnels.append(self.rfile.readline().decode().split()[:2])
            while self.rfile.readline().strip():
                pass
            with socket.create_connection(("127.0.0.1", port)) as far, suppress(OSError):
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
                other_end = {far: self.connection, self.connection: far}
                while (ready := select.select(other_end, [], [], 5)[0]) and (data := ready[0].recv(1 << 16)):
                    other_end[ready[0]].sendall(data)

    with ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


def test_a_trusted_server_is_asked(folder, authority):
    with secure_stand_in(authority, "127.0.0.1"):
        assert "4 verified" in folder.run("verify", "-", stdin=CITED).out


def test_a_stalled_handshake_holds_up_no_other_service(authority):
    limits = Limits(10_000, 10, 10)
    with (
        secure_stand_in(authority, "127.0.0.1") as registries,
        socket.create_server(("127.0.0.1", 0)) as mute,
        ThreadPoolExecutor() as pool,
    ):
        transport = Transport(registries.url)
        stalled = pool.submit(transport.send, Request(f"https://127.0.0.1:{mute.getsockname()[1]}"), limits)
        with mute.accept()[0] as connection:
            connection.recv(1)
            reply = transport.send(Request(f"{registries.url}/doi.org/api/handles/10.1234/a"), limits)
            assert (reply.status, stalled.done()) == (200, False)


@pytest.mark.parametrize("fault", ["unknown authority", "another name"])
def test_no_request_reaches_an_untrusted_one(folder, authority, fault):
    issuer, name = (trustme.CA(), "127.0.0.1") if fault == "unknown authority" else (authority, "other.test")
    with secure_stand_in(issuer, name) as registries:
        result = folder.run("verify", "-", stdin=CITED)
    assert (result.status, "no trusted connection" in result.out, registries.requests) == (2, True, [])


@pytest.mark.parametrize(("name", "status"), [("mirror.test", 0), ("other.test", 2)])
def test_a_proxy_only_carries_the_connection(folder, authority, monkeypatch, name, status):
    tunnels = []
    with (
        secure_stand_in(authority, name) as registries,
        proxy_to(urlsplit(registries.url).port, tunnels) as proxy,
    ):
        for setting in PROXY_SETTINGS:
            monkeypatch.delenv(setting, raising=False)
        monkeypatch.setenv("HTTPS_PROXY", proxy)
        with monkeypatch.context() as patch:
            patch.setenv("LEDGER_LINT_REGISTRY_URL", "https://mirror.test")
            assert folder.run("verify", "-", stdin=CITED).status == status
    assert {tuple(tunnel) for tunnel in tunnels} == {("CONNECT", "mirror.test:443")}
    assert bool(registries.requests) == (status == 0)
