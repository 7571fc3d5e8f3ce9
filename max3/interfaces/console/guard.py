"""What every request passes before any route sees it, so that a new route is closed without anyone closing it."""

import logging
import traceback
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from max3.config.errors import MaxError, explain
from max3.interfaces.console.sessions import Sessions

ASSETS = Path(__file__).with_name("assets")
PUBLIC = ("/signin", "/assets/style/tokens.css", "/assets/style/base.css", "/assets/icon.svg")  # the signed-out page
PAGES = ("/", "/signin", "/openapi.json")  # like the assets, a browser loads these itself, and they hold nobody's data
LARGEST_BODY = 64 << 10  # the longest text that MAX takes, with every character escaped
LARGEST_AUDIO = 8 << 20  # four minutes at 16 kHz
LARGEST_ENROLMENT = 16 << 20
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; media-src blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; "
    "trusted-types 'none'"
)
HEADERS = {
    "content-security-policy": POLICY,
    "cache-control": "no-store",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "permissions-policy": "microphone=(self), camera=(self), geolocation=()",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}


def cookie_name(port: int) -> str:
    """A browser keeps one jar for all of a host's ports, and two homes may each have a console."""
    return f"max3-{port}"


def refusal(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)


def signed_out(status: int = 401) -> Response:
    return HTMLResponse((ASSETS / "signed-out.html").read_bytes(), status)


class Guard:
    def __init__(self, app: ASGIApp, sessions: Sessions, port: int) -> None:
        self._app, self._sessions, self._cookie = app, sessions, cookie_name(port)
        self._hosts = (f"127.0.0.1:{port}", f"localhost:{port}")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        has_begun = False

        async def stamped(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                has_begun = True
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        try:
            await self._admit(Request(scope, receive), stamped)
        except ClientDisconnect:
            pass
        except Exception as error:
            if not isinstance(error, MaxError):  # its message may quote someone, so only its place is logged
                logging.error("%s in the console\n%s", type(error).__name__, _places(error))
            if not has_begun:
                await refusal(400 if isinstance(error, MaxError) else 500, explain(error))(scope, receive, stamped)

    async def _admit(self, request: Request, send: Send) -> None:
        if refused := self._foreign(request) or self._unknown(request) or _unproven(request):
            return await refused(request.scope, request.receive, send)
        body, largest = bytearray(), _largest(request)
        async for chunk in request.stream():  # counted as it comes, since Content-Length may be missing
            body += chunk
            if len(body) > largest:
                refused = refusal(413, f"That is over {largest >> 10:,} KB. Send less at a time.")
                return await refused(request.scope, request.receive, send)
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replayed() -> Message:
            return unread.pop() if unread else await request.receive()

        return await self._app(request.scope, replayed, send)

    def _foreign(self, request: Request) -> Response | None:
        """A name that was rebound to this address is another host, and another port on it is another origin."""
        hosts, origins = request.headers.getlist("host"), request.headers.getlist("origin")
        if len(hosts) != 1 or hosts[0] not in self._hosts:
            return refusal(403, "The console answers only at the address that `max3 console` printed.")
        site, is_read = request.headers.get("sec-fetch-site"), request.method in ("GET", "HEAD")
        is_proven = origins == [f"http://{hosts[0]}"]
        if site not in (None, "none", "same-origin") or not (is_proven or (is_read and not origins)):
            return refusal(403, "The console answers only its own pages. Paste its address into the address bar.")
        return None

    def _unknown(self, request: Request) -> Response | None:
        request.state.cookie = request.cookies.get(self._cookie, "")
        request.state.session = self._sessions.find(request.state.cookie)
        if request.state.session or request.scope["path"] in PUBLIC:
            return None
        if request.scope["path"].startswith("/api/"):
            return refusal(401, "You aren't signed in. Run `max3 console` for a link.")
        return signed_out()


def _unproven(request: Request) -> Response | None:
    path = request.scope["path"]
    proof = request.headers.get("max3-proof") or request.query_params.get("proof", "")  # EventSource sets no header
    if path in PAGES or path.startswith("/assets/") or request.state.session.accepts(proof):
        return None
    return refusal(
        401,
        "A browser's cookie counts only with the Max3-Proof header, from its `localStorage.proof`. "
        "Send that, or open a new link from `max3 console` with this client.",
    )


def _largest(request: Request) -> int:
    if "/enrol" in request.scope["path"]:
        return LARGEST_ENROLMENT
    is_audio = request.state.session and request.headers.get("content-type", "").startswith("audio/")
    return LARGEST_AUDIO if is_audio else LARGEST_BODY


def _places(error: Exception) -> str:
    return "".join(traceback.format_tb(error.__traceback__))
