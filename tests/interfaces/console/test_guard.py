"""Who gets in. The walks cover every route in the OpenAPI and every asset, whoever added it."""

import io
import os
import re
import time
import wave

import pytest

from max3.config.extras import has_extra
from max3.interfaces.console import links, sessions
from max3.interfaces.console.guard import ASSETS, LARGEST_BODY, PUBLIC


@pytest.fixture(scope="module")
def doors(console):
    paths = console.client("guard-ana").get("/openapi.json").json()["paths"]
    routes = [(method.upper(), re.sub(r"{\w+}", "x", path)) for path, methods in paths.items() for method in methods]
    assets = [f"/assets/{file.relative_to(ASSETS)}" for file in ASSETS.rglob("*.*")]
    assert {("GET", "/api/stream"), ("POST", "/api/chat/ask")} <= set(routes)
    return routes + [("GET", path) for path in ["/", "/openapi.json", "/docs", *assets]]


def status(client, method, path, **headers):
    with client.stream(method, path, headers=headers) as response:  # a stream that was let through would never end
        return response.status_code


def test_nothing_is_shown_without_a_sign_in(console, doors):
    client, page = console.client(), (ASSETS / "signed-out.html").read_text()
    client.cookies[f"max3-{console.port}"] = "made-up"
    for method, path in doors:
        if path == "/signin" or path not in PUBLIC:
            with client.stream(method, path) as response:
                assert response.status_code == 401, path
                assert response.read().decode() == page or list(response.json()) == ["detail"]
                assert "max3 console" in response.text


@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("Host", "rebound.example:{port}"),
        ("Host", "127.0.0.1:{other}"),
        ("Origin", "http://127.0.0.1:{other}"),
        ("Origin", "null"),
        ("Sec-Fetch-Site", "same-site"),
    ],
)
def test_a_sign_in_counts_only_from_the_consoles_own_pages(console, doors, header, value):
    client, headers = console.client("guard-ana"), {header: value.format(port=console.port, other=console.port + 1)}
    if header == "Host":  # a rebound page is its own origin
        headers["Origin"] = f"http://{headers['Host']}"
    assert [door for door in doors if status(client, *door, **headers) != 403] == []


def test_no_route_shows_one_member_anothers_words(console):
    resident = console.resident("guard-di")
    for say in ("My cousin Wexcombe lives in Lyon", "Remind me to ring Wexcombe tomorrow", "Who is Wexcombe's vet?"):
        turn = resident.ask(say).correlation_id
    paths = console.client("guard-di").get("/openapi.json").json()["paths"]
    reads = [re.sub(r"{\w+}", turn, path) for path in paths if "get" in paths[path] and path != "/api/stream"]

    def telling(user):
        client = console.client(user)
        return [path for path in reads if "wexcombe" in client.get(path).text.lower()]

    assert {"/api/chat/turns", "/api/events"} < set(telling("guard-di"))
    assert telling("guard-ana") == []


def test_a_browsers_cookie_is_of_no_use_to_another_port_that_is_sent_it(console, doors):
    def signed_in():
        client = console.client()
        redirect = client.get(console.link("guard-ana"), headers={"Accept": "text/html,*/*"})
        return client, redirect.headers["location"].removeprefix("/?proof=")

    (client, proof), (_, anothers) = signed_in(), signed_in()
    routes = [door for door in doors if door[1].startswith("/api/")]
    assert {status(client, *door) for door in routes} == {401}
    assert {client.get("/api/me", params={"proof": wrong}).status_code for wrong in (anothers, "é")} == {401}
    assert proof not in client.get("/").text
    assert status(client, "GET", "/api/me", **{"Max3-Proof": proof}) == 200
    assert status(client, "GET", f"/api/stream?proof={proof}") == 200


def test_a_page_hides_its_proof_and_is_signed_out_without_it(console, visit):
    page = visit("guard-ana", "api")
    assert page.url == f"{console.origin}/#/api"
    assert page.request.get(f"{console.origin}/api/me").status == 401
    page.evaluate("localStorage.removeItem('proof'); location.hash = '#/people'")
    page.wait_for_selector("main.gate")


def test_a_write_must_prove_its_origin(console, doors):
    client = console.client("guard-ana")
    del client.headers["Origin"]
    assert {status(client, *door) for door in doors if door[0] != "GET"} == {403}
    assert status(client, "GET", "/api/me") == 200


def test_every_route_is_documented_and_every_answer_is_locked_down(console):
    client = console.client("guard-ana")
    paths = client.get("/openapi.json").json()["paths"]
    assert [path for path, methods in paths.items() if not all(m.get("description") for m in methods.values())] == []
    for response in [client.get("/"), client.get("/api/me"), client.get("/nowhere"), console.client().get("/")]:
        assert "frame-ancestors 'none'" in response.headers["content-security-policy"]
        assert "unsafe" not in response.headers["content-security-policy"]
        assert response.headers["cache-control"] == "no-store"
        assert response.headers["referrer-policy"] == "no-referrer"
        assert response.headers["x-content-type-options"] == "nosniff"


def test_a_link_works_once_and_not_for_long(console):
    link, first = console.link("guard-bo"), console.client()
    assert first.get(link, headers={"Sec-Purpose": "prefetch"}).status_code == 503
    cookie = first.get(link).headers["set-cookie"].lower()
    assert "httponly" in cookie
    assert "samesite=strict" in cookie
    assert console.client().get(link).status_code == 401
    assert first.get("/api/me").json()["name"] == "guard-bo"

    link = console.link("guard-bo")
    ticket = console.household.home.console / "links" / links.digest(link.partition("=")[2])
    os.utime(ticket, (time.time() - links.LINK_S - 1,) * 2)
    assert console.client().get(link).status_code == 401


def test_a_session_ends_with_a_sign_out_or_with_age(console, monkeypatch):
    client, kept = console.client("guard-bo"), console.client()
    kept.cookies.update(client.cookies)
    assert kept.get("/api/me").status_code == 200
    client.post("/api/signout")
    assert kept.get("/api/me").status_code == 401
    monkeypatch.setattr(sessions, "SESSION_S", -1)
    assert console.client("guard-bo").get("/api/me").status_code == 401


def test_nothing_of_a_removed_member_passes_to_a_namesake(console):
    client, link = console.client("guard-cy"), console.link("guard-cy")
    console.resident("guard-cy").remove_member("guard-cy")
    namesake = console.client("guard-cy")
    assert client.get("/api/me").status_code == console.client().get(link).status_code == 401
    assert namesake.get("/api/me").status_code == 200


def test_bad_input_gets_one_line(console):
    client = console.client("guard-ana")
    assert client.post("/api/chat/ask", content=iter([b" " * LARGEST_BODY, b"{}"])).status_code == 413
    as_json = {"Content-Type": "application/json"}
    for body in ['{"text": " "}', '{"text": "\\ud800"}', '{"text": "hi", "user": "guard-bo"}', "{", "[]", b"\xff"]:
        response = client.post("/api/chat/ask", content=body, headers=as_json)
        assert response.status_code in (400, 422), body
        assert isinstance(response.json()["detail"], str)
    assert client.get("/assets/%2e%2e/guard.py").status_code == 404


@pytest.mark.skipif(not has_extra("voice"), reason="It needs the voice extra.")
def test_only_plain_wav_is_heard(console):
    with wave.open(stereo := io.BytesIO(), "wb") as file:
        file.setparams((2, 2, 16_000, 0, "NONE", ""))
    for body in (b"", b"OggS" * 20, stereo.getvalue()):
        assert "mono WAV" in console.client("guard-ana").post("/api/chat/hear", content=body).json()["detail"]


def test_a_fault_repeats_nobodys_words(console, monkeypatch, caplog):
    def fail(self, text, **fields):
        raise ValueError(text)

    monkeypatch.setattr("max3.interfaces.client.Resident.ask", fail)
    response = console.client("guard-ana").post("/api/chat/ask", json={"text": "my secret"})
    assert response.status_code == 500
    assert "ValueError" in caplog.text
    assert "secret" not in response.text + caplog.text
