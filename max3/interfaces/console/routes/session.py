"""Signing in and out."""

import secrets

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from max3.config.extras import has_extra
from max3.events.registry import Record
from max3.interfaces.console import links
from max3.interfaces.console.access import Me, Shared
from max3.interfaces.console.guard import cookie_name, signed_out

router = APIRouter(tags=["Session"])


class Whoami(Record):
    name: str
    child: bool
    read_only: bool  # the home is a replay
    voice: bool  # the voice extra is installed


@router.get("/signin", status_code=303, response_class=RedirectResponse)
def sign_in(request: Request, console: Shared, token: str = "") -> Response:
    """Spend a link from `max3 console`. The redirect keeps the token out of the tab's history. A browser, which
    accepts `text/html`, is also given a proof, without which its cookie opens no route."""
    if "sec-purpose" in request.headers:  # a browser that guesses ahead must not spend it
        return signed_out(503)
    member_id = links.redeem(console.home, token)
    proof = secrets.token_urlsafe(32) if "text/html" in request.headers.get("accept", "") else ""
    if not (cookie := member_id and console.sessions.begin(member_id, proof)):
        return signed_out()
    console.sessions.end(request.state.cookie)
    response = RedirectResponse(f"/?proof={proof}" if proof else "/", 303)
    response.set_cookie(cookie_name(console.port), cookie, httponly=True, samesite="strict")
    return response


@router.get("/api/me")
def whoami(console: Shared, me: Me) -> Whoami:
    """Who is signed in, and what this MAX can do."""
    return Whoami(name=me.name, child=me.child, read_only=console.home.read_only, voice=has_extra("voice"))


@router.post("/api/signout", status_code=204)
def sign_out(request: Request, response: Response, console: Shared) -> None:
    """End this browser's session, and its streams."""
    console.sessions.end(request.state.cookie)
    response.delete_cookie(cookie_name(console.port), httponly=True, samesite="strict")
