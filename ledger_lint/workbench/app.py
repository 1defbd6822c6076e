"""Serves the workbench to this computer alone: its own files, and one function for each request."""

import json
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from ledger_lint import output, progress
from ledger_lint.errors import LedgerLintError, Refused, describe_crash, describe_os_error
from ledger_lint.sources.model import Unreadable
from ledger_lint.workbench.asked import Asked, Json
from ledger_lint.workbench.calls import jobs, paper, passages, review, session, sources, tasks
from ledger_lint.workbench.desk import Desk
from ledger_lint.workbench.guard import API, Guard
from ledger_lint.workflows.work.settling import Stale, Unquoted

Call = Callable[[Desk, Asked], Json | bytes]
_IN_TURN: tuple[Call, ...] = (
    *(session.start, paper.overview),
    *(tasks.task, tasks.record, tasks.settle, tasks.undo),
    *(passages.words, passages.picture, passages.search, passages.find, passages.choose, passages.grow),
    *(review.records, review.pair, review.judge),
    *(sources.works, sources.work, sources.add_pdf, sources.settle_match),
)
_AT_ONCE: tuple[Call, ...] = (
    *(session.pulse, session.prepare, session.stop, passages.lay_out),
    *(jobs.verify, jobs.fetch, jobs.fetch_page, jobs.summary, jobs.embed, jobs.download),
)
"""These may take long or must answer at once, so they do not hold the desk."""
CALLS = {call.__name__: call for call in (*_IN_TURN, *_AT_ONCE)}
# Windows takes these from its registry, where they are often wrong.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def app_for(desk: Desk) -> Starlette:
    static = (Path(__file__).parent / "static").iterdir()
    own = {file.name: file.read_bytes() for file in static if file.suffix in _TYPES} | {"look.css": _look()}

    # Otherwise the browser learns of each script only from the one before.
    links = "".join(f'<link rel="modulepreload" href="{name}">' for name in own if name.endswith(".js"))
    own["index.html"] = own["index.html"].replace(b"<!-- modules -->", links.encode())

    async def file(request: Request) -> Response:
        if (name := request.path_params.get("name", "index.html")) not in own:
            return PlainTextResponse("There is no such page.", 404)
        return Response(own[name], media_type=_TYPES[Path(name).suffix])

    async def api(request: Request) -> Response:
        if (call := CALLS.get(request.path_params["name"])) is None:
            return PlainTextResponse("There is no such request.", 404)
        return await run_in_threadpool(_answer, call, desk, await request.body())

    routes = [Route("/", file), Route("/{name}", file), Route(f"{API}{{name}}", api, methods=["POST"])]
    return Starlette(routes=routes)


def _look() -> bytes:
    """The summary's colours and cards."""
    folder = Path(output.__file__).parent / "summary"
    parts = ((folder / f"{name}.css").read_bytes() for name in ("colours", "dark", "cards"))
    return b":root {\n%b}\n%b%b" % tuple(parts)


def _answer(call: Call, desk: Desk, body: bytes) -> Response:
    try:
        with desk.lock if call in _IN_TURN else nullcontext(), progress.told_to(desk.tell):
            answer = call(desk, Asked.parse(body))
    except Refused as refusal:
        kind = "stale" if isinstance(refusal, Stale) else "unquoted" if isinstance(refusal, Unquoted) else ""
        return _json({"error": str(refusal), "kind": kind, "fields": refusal.fields}, 409)
    except Unreadable as cause:
        return _json({"error": f"The file {cause}."}, 409)
    except LedgerLintError as error:
        return _json({"error": str(error)}, 400)
    except Exception as error:
        return _json({"error": describe_crash(error)}, 500)
    return (
        Response(answer, media_type="application/octet-stream")
        if isinstance(answer, bytes)
        else _json(answer)
    )


def _json(value: Json, status: int = 200) -> Response:
    return Response(json.dumps(value, separators=(",", ":")), status, media_type="application/json")


def serve(desk: Desk, announce: Callable[[str], None]) -> None:
    """Returns once it is stopped. `announce` is told the address, secret included."""
    try:
        listener = socket.create_server(("127.0.0.1", 0))
    except OSError as error:
        raise LedgerLintError(f"cannot start the workbench: {describe_os_error(error)}.") from None
    # Otherwise the second part of each reply waits 40 ms for the browser to acknowledge the first.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    guard = Guard(app_for(desk), listener.getsockname()[1])
    # The access log would print the secret.
    quiet = uvicorn.Config(
        guard, ws="none", lifespan="off", log_level="critical", access_log=False, proxy_headers=False
    )
    server = uvicorn.Server(quiet)
    desk.stop = lambda: setattr(server, "should_exit", True)
    sys.setswitchinterval(0.0005)  # so that a long reading does not hold up each small request
    with listener, closing(desk.shelf):
        announce(guard.address)
        threading.Thread(target=_read_ahead, args=[desk], daemon=True).start()
        server.run([listener])


def _read_ahead(desk: Desk) -> None:
    """While the browser starts. The page's own request will meet any failure again, and show it."""
    with desk.lock, suppress(Exception):
        desk.now()
