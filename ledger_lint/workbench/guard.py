"""Lets through only the requests of our own page, and tells the browser to keep that page to itself."""

import secrets
from hmac import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ledger_lint import limits

API = "/api/"
SECRET_HEADER = "X-Workbench-Secret"
MOST_BYTES = 140 * limits.MB
"""A PDF of 100 MB, as JSON."""
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_NO_SECRET = "Open the whole address that `ledger-lint open` printed. It is new at each start."


class Guard:
    """The secret opens everything. A browser cannot send it in a header when it loads a script or reloads.

    For that it gets a cookie, which it also hands to other ports, and which therefore opens only our own
    code and nothing of the project.
    """

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app, self._hosts = app, (f"127.0.0.1:{port}", f"localhost:{port}")
        self._secret, self._pass = secrets.token_urlsafe(32), secrets.token_urlsafe(32)
        self._cookie = f"ledger-lint-{port}"
        self.address = f"http://{self._hosts[0]}/?secret={self._secret}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        is_welcomed = scope["path"] == "/" and _is_same(request.query_params.get("secret"), self._secret)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if is_welcomed and not refusal:
                    headers["Set-Cookie"] = f"{self._cookie}={self._pass}; HttpOnly; Path=/; SameSite=Lax"
            await send(message)

        refusal = self._refusal(request, is_welcomed)
        await (refusal or self._app)(scope, receive, send_guarded)

    def _refusal(self, request: Request, is_welcomed: bool) -> Response | None:
        headers, is_api = request.headers, request.scope["path"].startswith(API)
        if (host := headers.get("Host")) not in self._hosts:
            return PlainTextResponse("The workbench answers only at 127.0.0.1 and localhost.", 400)
        is_foreign = is_api and headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
        if is_foreign or headers.get("Origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("The workbench answers only its own page.", 403)
        has_pass = not is_api and _is_same(request.cookies.get(self._cookie), self._pass)
        if not (is_welcomed or has_pass or _is_same(headers.get(SECRET_HEADER), self._secret)):
            return PlainTextResponse(_NO_SECRET, 403)
        if request.method != "POST":
            return None
        if headers.get("Content-Type", "").partition(";")[0] != "application/json":
            return PlainTextResponse("The workbench takes only JSON.", 415)
        if not 0 <= int(headers.get("Content-Length", -1)) <= MOST_BYTES or "Transfer-Encoding" in headers:
            return PlainTextResponse(
                "That is too large. Copy the file to the folder `sources` yourself.", 413
            )
        return None


def _is_same(given: str | None, secret: str) -> bool:
    return compare_digest((given or "").encode("utf-8", "replace"), secret.encode())
