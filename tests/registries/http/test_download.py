"""The guard. Names are resolved by a table, and the only connections made are to the stand-in."""

import gzip
import socket
import tracemalloc

import pytest

from ledger_lint.registries.http import download
from ledger_lint.registries.http.client import Client
from ledger_lint.registries.http.download import Downloader, NotDownloaded
from tests.registries.stand_in import Response

PUBLIC = "93.184.216.34"
GZIP = {"Content-Encoding": "gzip"}
NOT_PUBLIC = [
    "127.0.0.1",
    "10.0.0.8",
    "172.16.0.1",
    "192.168.1.1",
    "169.254.0.7",
    "100.64.0.1",
    "0.0.0.0",
    "224.0.0.1",
    "::1",
    "fe80::1",
    "fc00::1",
    "::ffff:10.0.0.8",
    "64:ff9b::a00:8",
    "2002:a00:8::",
]


@pytest.fixture
def get(registries):
    names = {"open.example": [PUBLIC], "mixed.example": [PUBLIC, "10.0.0.8"], "inner.example": ["10.0.0.8"]}
    registries.intercept = lambda request: (
        Response(302, "", {"Location": request.query["to"]})
        if "to" in request.query
        else Response(200, "Paper")
    )
    return Downloader(Client(), lambda host: names.get(host, [])).get


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_a_name_that_leads_to_no_public_address_is_not_asked(registries, address):
    with pytest.raises(NotDownloaded, match="not a public address"):
        Downloader(Client(), lambda host: [address]).get("https://open.example/a.pdf")
    assert registries.requests == []


@pytest.mark.parametrize(
    "link",
    [
        "https://inner.example/a",
        "https://mixed.example/a",
        "https://unknown.example/a",
        "http://localhost/a",
        "http://printer.local./a",
        "http://10.0.0.8/a",
        "http://0xa.8/a",
        "http://167772168/a",
        "http://[::ffff:a00:8]/a",
        "https://open.example@inner.example/a",
        "file:///a.pdf",
        "ftp://open.example/a",
    ],
)
def test_each_redirect_is_checked_like_the_first_link(registries, get, link):
    for start in (link, f"https://open.example/?to={link}"):
        with pytest.raises(NotDownloaded):
            get(start)
    assert [one.host for one in registries.requests] == ["open.example"]


def test_a_redirect_between_public_hosts_is_followed(get):
    assert get(f"https://open.example/?to=http://{PUBLIC}/a.pdf") == b"Paper"


def test_without_a_mirror_the_connection_goes_to_the_address_that_was_checked(registries, monkeypatch):
    asked, connect = [], socket.create_connection
    stand_in = ("127.0.0.1", int(registries.url.rpartition(":")[2]))
    monkeypatch.setattr(
        socket, "create_connection", lambda to, *_, **__: asked.append(to) or connect(stand_in)
    )
    monkeypatch.setattr("urllib.request.getproxies", dict)
    monkeypatch.delenv("LEDGER_LINT_REGISTRY_URL")
    registries.intercept = lambda request: Response(200, request.headers["Host"])
    answers = iter([[PUBLIC], ["10.0.0.8"]])
    assert Downloader(Client(), lambda host: next(answers)).get("http://open.example/a") == b"open.example"
    assert asked == [(PUBLIC, 80)]


@pytest.mark.parametrize(
    ("limit", "reason"), [({"most_bytes": 4}, "sent more than"), ({"total_seconds": -1}, "timed out")]
)
def test_size_and_time_are_limited(registries, limit, reason):
    registries.intercept = lambda request: Response(200, "Paper")
    downloader = Downloader(Client(), lambda host: [PUBLIC], download.LIMITS._replace(**limit))
    with pytest.raises(NotDownloaded, match=reason):
        downloader.get("https://open.example/a")


def test_the_next_checked_address_is_tried_when_one_refuses(registries, monkeypatch):
    asked, connect = [], socket.create_connection

    def dial(address, *_, **__):
        asked.append(address[0])
        if address[0] != PUBLIC:
            raise ConnectionRefusedError
        return connect(("127.0.0.1", int(registries.url.rpartition(":")[2])))

    monkeypatch.setattr(socket, "create_connection", dial)
    monkeypatch.setattr("urllib.request.getproxies", dict)
    monkeypatch.delenv("LEDGER_LINT_REGISTRY_URL")
    registries.intercept = lambda request: Response(200, request.headers["Host"])
    downloader = Downloader(Client(), lambda host: ["2606:2800:220:1::1", PUBLIC])
    assert downloader.get("http://open.example:8080/a") == b"open.example:8080"
    assert asked == ["2606:2800:220:1::1", PUBLIC]


def test_a_compressed_reply_is_unpacked(registries, get):
    registries.intercept = lambda request: Response(200, gzip.compress(b"Paper"), GZIP)
    assert get("https://open.example/a") == b"Paper"


def test_a_reply_that_is_not_compressed_as_it_says_is_a_failure(registries, get):
    registries.intercept = lambda request: Response(200, "Paper", GZIP)
    with pytest.raises(NotDownloaded, match="did not answer"):
        get("https://open.example/a")


@pytest.mark.slow
def test_a_small_reply_cannot_unpack_to_more_than_the_limit(registries):
    packed = gzip.compress(bytes(50_000_000))
    registries.intercept = lambda request: Response(200, packed, GZIP)
    downloader = Downloader(Client(), lambda host: [PUBLIC], download.LIMITS._replace(most_bytes=10**6))
    tracemalloc.start()
    try:
        with pytest.raises(NotDownloaded, match="sent more than 1 MB"):
            downloader.get("https://open.example/a")
        assert tracemalloc.get_traced_memory()[1] < 25_000_000
    finally:
        tracemalloc.stop()


def test_the_time_limit_holds_while_nothing_is_unpacked(registries):
    registries.intercept = lambda request: Response(200, gzip.compress(b""), GZIP)
    downloader = Downloader(Client(), lambda host: [PUBLIC], download.LIMITS._replace(total_seconds=-1))
    with pytest.raises(NotDownloaded, match="timed out"):
        downloader.get("https://open.example/a")


def test_no_cookie_is_sent_back(registries, get):
    replies = [
        Response(200),
        Response(200),
        Response(302, "", {"Location": f"http://{PUBLIC}/b", "Set-Cookie": "id=1"}),
    ]
    registries.intercept = lambda request: replies.pop()
    get("https://open.example/a"), get("https://open.example/c")
    assert ["cookie" in str(one.headers).lower() for one in registries.requests] == [False] * 3
