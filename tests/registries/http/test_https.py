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

import pytest
import trustme

from ledger_lint.registries.http.client import Client
from ledger_lint.registries.http.download import Downloader, NotDownloaded
from ledger_lint.registries.http.transport import Limits, Transport
from tests.registries.stand_in import Response, serving

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="only on Linux can a variable name a trusted authority"
)
CITED = "doi:10.1234/a, PMID: 12, arXiv:2003.00001 and NCT00000001"
"""One of each kind, so that four threads connect at once."""
PUBLIC = "93.184.216.34"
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


@contextmanager
def without_mirror(monkeypatch, port):
    """Notes the addresses that are dialled, and connects to this port on loopback instead."""
    dialled, connect = [], socket.create_connection

    def dial(address, *_, **__):
        dialled.append(address)
        return connect(("127.0.0.1", port))

    with monkeypatch.context() as patch:
        patch.setattr(socket, "create_connection", dial)
        patch.setattr("urllib.request.getproxies", dict)
        patch.delenv("LEDGER_LINT_REGISTRY_URL")
        yield dialled


def test_a_trusted_server_is_asked(folder, authority):
    with secure_stand_in(authority, "127.0.0.1"):
        assert "4 exist" in folder.run("verify", "-", stdin=CITED).out


def test_a_stalled_handshake_holds_up_no_other_service(authority):
    limits = Limits(10_000, 10, 10)
    with (
        secure_stand_in(authority, "127.0.0.1") as registries,
        socket.create_server(("127.0.0.1", 0)) as mute,
        ThreadPoolExecutor() as pool,
    ):
        stalled = pool.submit(Transport().get, f"https://127.0.0.1:{mute.getsockname()[1]}", {}, limits)
        with mute.accept()[0] as connection:
            connection.recv(1)
            reply = Transport().get(f"{registries.url}/doi.org/api/handles/10.1234/a", {}, limits)
            assert (reply.status, stalled.done()) == (200, False)


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["unknown authority", "another name"])
def test_no_request_reaches_an_untrusted_one(folder, authority, fault):
    issuer, name = (trustme.CA(), "127.0.0.1") if fault == "unknown authority" else (authority, "other.test")
    with secure_stand_in(issuer, name) as registries:
        result = folder.run("verify", "-", stdin=CITED)
    assert (result.status, "no trusted connection" in result.out, registries.requests) == (2, True, [])


@pytest.mark.slow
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


def test_a_checked_address_must_show_the_certificate_of_each_host(authority, monkeypatch):
    with (
        secure_stand_in(authority, "open.example") as registries,
        without_mirror(monkeypatch, urlsplit(registries.url).port) as dialled,
    ):
        registries.intercept = lambda request: Response(200, request.headers["Host"])
        get = Downloader(Client(), lambda host: [PUBLIC]).get
        assert get("https://open.example/a") == get("https://open.example/b") == b"open.example"
        assert dialled == [(PUBLIC, 443)]
        with pytest.raises(NotDownloaded, match="no trusted connection"):
            get("https://other.example/a")
    assert len(registries.requests) == 2


def test_a_download_through_a_proxy_names_the_host_and_keeps_the_proxys_password(authority, monkeypatch):
    tunnels = []
    with (
        secure_stand_in(authority, "open.example") as registries,
        proxy_to(urlsplit(registries.url).port, tunnels) as proxy,
        monkeypatch.context() as patch,
    ):
        for setting in (*PROXY_SETTINGS, "LEDGER_LINT_REGISTRY_URL"):
            patch.delenv(setting, raising=False)
        patch.setenv("HTTPS_PROXY", proxy.replace("http://", "name:secret@"))
        registries.intercept = lambda request: Response(200, "Paper")
        assert Downloader(Client(), lambda host: [PUBLIC]).get("https://open.example/a") == b"Paper"
    assert tunnels == [["CONNECT", "open.example:443"]]
    assert "authorization" not in str(registries.requests).lower()
