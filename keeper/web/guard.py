"""What every request passes before anything else reads it."""

import hmac
from collections.abc import Sequence

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_UPLOAD = 100_000_000
"""A module fits. Each reader has a limit of its own."""
LARGEST_REQUEST = 1_000_000
"""The longest line fits, however JSON spells it."""

_A_MONTH = 30 * 24 * 60 * 60
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


class Guard:
    def __init__(self, app: ASGIApp, key: str, names: Sequence[str], port: int) -> None:
        self._app, self._key = app, key
        self._hosts = {f"{name}:{port}" for name in names}
        if port == 80:
            self._hosts.update(names)
        # A browser shares its cookies among all the ports of a host.
        self._cookie = f"keeper-{port}"
        self._ticket = hmac.new(key.encode(), b"cookie", "sha256").hexdigest()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        has_key = _same(request.query_params.get("key", ""), self._key)
        refusal = self._refusal(request, has_key)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if has_key and not refusal:
                    terms = f"Max-Age={_A_MONTH}; Path=/; HttpOnly; SameSite=Lax"
                    headers["Set-Cookie"] = f"{self._cookie}={self._ticket}; {terms}"
            await send(message)

        await (refusal or self._app)(scope, receive, with_headers)

    def _refusal(self, request: Request, has_key: bool) -> PlainTextResponse | None:
        host, origin = request.headers.get("host"), request.headers.get("origin")
        if host not in self._hosts:
            return PlainTextResponse("Keeper does not answer to that name.", 403)
        if not has_key and not _same(request.cookies.get(self._cookie, ""), self._ticket):
            return PlainTextResponse("Open the whole address that keeper web printed.", 403)
        # Another site can make a browser send the cookie, but it cannot know the key.
        needs_origin = request.method not in ("GET", "HEAD") and not has_key
        if (origin is not None or needs_origin) and origin != f"http://{host}":
            return PlainTextResponse("Keeper takes requests only from its own page.", 403)
        length = request.headers.get("content-length", "0")
        if "transfer-encoding" in request.headers or not length.isdecimal():
            return PlainTextResponse("A request must say how long it is.", 411)
        most = LARGEST_UPLOAD if request.scope["path"] == "/upload" else LARGEST_REQUEST
        if int(length) > most:
            return PlainTextResponse(f"That is over the limit of {most // 1_000_000} MB.", 413)
        return None
