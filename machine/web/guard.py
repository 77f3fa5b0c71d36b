"""What every request passes first: it has to be meant for this server, and come from one of its own pages."""

import ipaddress
from collections.abc import Collection
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
    " style-src-attr 'unsafe-inline'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "referrer-policy": "same-origin",  # a link is a secret; `no-referrer` would blank the Origin of our own forms
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
}


class Guard:
    """Refuses a request unless it calls the server `localhost`, one of `names`, or the address that it reached."""

    def __init__(self, app: ASGIApp, names: Collection[str]) -> None:
        self._app, self._names = app, {*_LOOPBACK, *(name.lower() for name in names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Refuse the request, or pass it on."""

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["cache-control"] = "no-cache" if "etag" in headers else "no-store"
            await send(message)

        problem = self._problem(scope) if scope["type"] == "http" else None
        app = PlainTextResponse(problem, 403) if problem else self._app
        await app(scope, receive, with_headers)

    def _problem(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host, reached = headers.get("host", ""), (scope.get("server") or [""])[0].removeprefix("::ffff:")
        if _name_in(host) not in {*self._names, reached}:
            return "Refused: the Host header names another server. Use the link that `cardmachine serve` printed."
        is_foreign = headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower()
        if is_foreign or (scope["method"] == "POST" and headers.get("sec-fetch-site") in ("cross-site", "same-site")):
            return "Refused: this request comes from another site's page."
        return None


def is_loopback(address: str) -> bool:
    """Whether only this machine can reach that numeric address."""
    return ipaddress.ip_address(address.partition("%")[0]).is_loopback


def _name_in(host: str) -> str | None:
    with suppress(ValueError):
        parts = urlsplit(f"//{host}")
        if parts.netloc == host and "@" not in host and parts.port != 0:
            return parts.hostname
    return None
