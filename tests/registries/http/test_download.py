"""The guard. Names are resolved by a table, and the only connections made are to the stand-in."""

import socket

import pytest

from ledger_lint.registries.http import download
from ledger_lint.registries.http.client import Client
from ledger_lint.registries.http.download import Downloader, NotDownloaded
from tests.registries.stand_in import Response

PUBLIC = "93.184.216.34"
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
    monkeypatch.setattr(socket, "create_connection", lambda to, *_: asked.append(to) or connect(stand_in))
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
