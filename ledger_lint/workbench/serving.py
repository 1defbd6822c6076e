"""Runs the workbench on a free port of this computer alone."""

import socket
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress

import uvicorn

from ledger_lint.errors import LedgerLintError, describe_os_error
from ledger_lint.workbench.app import app_for
from ledger_lint.workbench.desk import Desk
from ledger_lint.workbench.guard import Guard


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
