"""Who may talk to the workbench, tried on loopback against the real command."""

import os
import signal
import sys

import pytest

from ledger_lint.workbench.app import CALLS
from tests.backed_papers import LEDGER, set_up
from tests.workbench.support import ORCHIDS, recording, workbench


@pytest.fixture
def bench(folder):
    set_up(folder, ORCHIDS)
    with workbench() as running:
        yield running


@pytest.mark.slow
def test_nothing_is_served_without_the_secret(bench):
    for secret in (None, "", bench.secret[:-1], "é"):
        assert {bench.post(call, {"X-Workbench-Secret": secret}).status for call in CALLS} == {403}
    paths = ("/", "/?secret=wrong", "/?secret=%ff", "/main.js", "/absent", f"/main.js?secret={bench.secret}")
    assert {bench.request("GET", path).status for path in paths} == {403}
    assert bench.post("overview").status == 200


def test_the_cookie_opens_our_own_code_and_nothing_of_the_project(bench):
    welcome = bench.request("GET", f"/?secret={bench.secret}")
    cookie, *flags = welcome.headers["set-cookie"].split("; ")
    assert (welcome.status, "HttpOnly" in flags, bench.secret in cookie) == (200, True, False)
    script = bench.request("GET", "/main.js", {"Cookie": cookie})
    assert (script.status, script.headers["content-type"]) == (200, "text/javascript; charset=utf-8")
    assert bench.post("overview", {"X-Workbench-Secret": None, "Cookie": cookie}).status == 403
    assert bench.post("overview", {"X-Workbench-Secret": cookie.partition("=")[2]}).status == 403
    files = (f"/{LEDGER}", "/sources/ash.txt", "/..%2fapp.py", "/../guard.py")
    assert {bench.request("GET", path, {"Cookie": cookie}).status for path in files} == {404}


@pytest.mark.slow
def test_only_its_own_page_may_write(bench, folder):
    asked, port = recording(bench.task("ash")), bench.port
    strangers = [
        ({"Host": f"papers.example:{port}"}, 400),
        ({"Host": f"127.0.0.1.example:{port}"}, 400),
        ({"Origin": "http://papers.example"}, 403),
        ({"Origin": f"http://127.0.0.1:{port + 1}"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Content-Length": str(10**9)}, 413),
    ]
    assert [(headers, bench.post("record", headers, **asked).status) for headers, _ in strangers] == strangers
    assert bench.request("GET", "/api/record", {"X-Workbench-Secret": bench.secret}).status == 405
    assert "set-cookie" not in bench.request("GET", f"/?secret={bench.secret}", {"Host": "a.example"}).headers
    assert folder.records(LEDGER) == []
    own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}", "Sec-Fetch-Site": "same-origin"}
    assert bench.post("record", own, **asked).status == 200
    assert len(folder.records(LEDGER)) == 1


@pytest.mark.slow
def test_every_reply_tells_the_browser_to_keep_it_private(bench):
    replies = (
        bench.request("GET", f"/?secret={bench.secret}"),
        bench.post("overview"),
        bench.request("GET", "/"),
    )
    for headers in (reply.headers for reply in replies):
        policy = headers["content-security-policy"]
        assert (
            "script-src 'self';" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        )
        names = "cache-control", "referrer-policy", "x-content-type-options"
        assert [headers[name] for name in names] == ["no-store", "no-referrer", "nosniff"]


@pytest.mark.slow
def test_a_malformed_request_is_named_and_is_no_crash(bench):
    headers = {"Content-Type": "application/json", "X-Workbench-Secret": bench.secret}
    assert "not JSON" in bench.request("POST", "/api/task", headers, "{").json["error"]
    assert "JSON object" in bench.request("POST", "/api/task", headers, "[]").json["error"]
    assert "`page` is out of range" in bench.refusal("words", key="ash", page=-1)
    assert "`key` must be text" in bench.refusal("words", key=["ash"], page=0)
    assert "no source file" in bench.refusal("words", key="../paper", page=0)
    assert "surrogate" in bench.refusal("record", **recording(bench.task("ash"), why="\ud800"))
    for call in CALLS.keys() - {"stop", "verify"}:
        assert bench.post(call).status in (200, 400, 409), call


@pytest.mark.slow
@pytest.mark.parametrize("way", ["button", "keys"])
def test_it_stops_cleanly_and_prints_the_secret_only_once(bench, way):
    bench.request("GET", f"/?secret={bench.secret}")
    if way == "button":
        bench.ask("stop")
    elif sys.platform == "win32":
        pytest.skip("Ctrl+C would reach the tests too")
    else:
        os.kill(bench.process.pid, signal.SIGINT)
    out, err = bench.process.communicate(timeout=60)
    assert (bench.process.returncode, bench.secret in out, err) == (0, False, "")
