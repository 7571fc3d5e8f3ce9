"""The Chat view and the shell, in real Chromium."""

import pytest

from max3.config.extras import has_extra
from tests.interfaces.console.served import HOSTILE, assert_inert

expect = pytest.importorskip("playwright.sync_api").expect

# A reply then lasts until it is stopped.
ON_A_LOOP = """() => {
  const play = HTMLMediaElement.prototype.play;
  HTMLMediaElement.prototype.play = function () { this.loop = true; return play.call(this); };
}"""


def say(page, text):
    page.get_by_label("Message").fill(text)
    page.keyboard.press("Enter")


def test_a_reply_shows_its_source_and_markup_stays_text(console, visit, tmp_path):
    (tmp_path / "atlas.tsv").write_text(f"Zubrowka\tcapital\t{HOSTILE}\n")
    console.household.ingest(tmp_path / "atlas.tsv", source=f"atlas {HOSTILE}")
    page = visit(HOSTILE)
    assert "token" not in page.url
    assert page.evaluate("document.cookie") == ""
    say(page, HOSTILE)
    say(page, "What is the capital of Zubrowka?")
    reply = page.locator(".chat-reply", has_text="Zubrowka")
    reply.locator("summary").click()
    expect(reply.locator(".chat-reasoning")).to_contain_text(f"atlas {HOSTILE}")
    expect(page.locator(".chat-said").first).to_contain_text(HOSTILE)
    turn = console.client(HOSTILE).get("/api/chat/turns").json()[-1]["correlation_id"]
    expect(reply.get_by_role("link")).to_have_attribute("href", f"#/system/turn/{turn}")
    assert_inert(page)
    assert "TypeError" in page.evaluate("try { document.body.innerHTML = '<b>' } catch (error) { error.name }")

    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text(HOSTILE, ignore_case=True)
    assert_inert(page)
    page.get_by_role("link", name="API reference").click()
    expect(page.locator("main")).to_contain_text("/api/chat/ask")
    page.keyboard.press("t")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.keyboard.press("?")
    page.get_by_role("button", name="Sign out").click()
    expect(page.locator("body")).to_contain_text("Run max3 console")


def test_an_open_page_follows_other_doors_and_drops_what_is_forgotten(console, visit):
    page, resident = visit("chat-bo", width=360), console.resident("chat-bo")
    resident.ask("x" * 200)
    resident.ask("My locker code is 7731")
    expect(page.locator(".chat-said").last).to_contain_text("7731")
    assert page.evaluate("[...document.querySelectorAll('main, .chat-scroller')].every(e => e.scrollWidth <= 360)")
    say(page, "Forget my locker code")
    expect(page.locator("body")).not_to_contain_text("7731")
    resident.ask("Set a timer for 1 second")
    expect(page.locator(".chat-notice")).to_contain_text("timer")
    resident.remove_member("chat-bo")
    expect(page.locator("body")).to_contain_text("Run max3 console")


def test_a_tab_that_was_hidden_drops_a_message_that_was_forgotten_meanwhile(console, visit):
    keeper, sender = visit("jo"), console.resident("chat-kit")
    page = keeper.context.new_page()  # the first tab alone keeps its stream while it is hidden
    page.goto(keeper.url)
    page.wait_for_selector("main[data-ready=chat]")
    sender.ask("Tell jo that the key is under the gnome")
    expect(page.locator(".chat-notice")).to_contain_text("gnome")
    hide = """value => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(hide, True)
    sender.memory.forget(sender.memory.browse("gnome").items[0].id)
    page.evaluate(hide, False)
    expect(page.locator("body")).not_to_contain_text("gnome")


@pytest.mark.skipif(not has_extra("voice"), reason="It needs the voice extra.")
def test_push_to_talk_is_heard_answered_and_spoken(console, visit, microphone, speak, transcriber):
    import numpy as np

    from max3.perception.audio import RATE, Sound, silence, write_wav

    samples = np.concatenate([silence(0.6), speak("What is seven plus five?")])
    write_wav(microphone, Sound(samples, RATE))
    console.app.state.console.speech._transcriber = transcriber  # it is already loaded
    page = visit("chat-cy")
    page.evaluate(ON_A_LOOP)
    page.keyboard.down("Space")
    expect(page.locator("body")).to_have_attribute("data-presence", "listening")
    page.wait_for_timeout(1000 * len(samples) / RATE + 2000)  # the microphone plays in real time, and may lag
    page.keyboard.up("Space")
    page.wait_for_selector("body[data-presence=speaking]")
    expect(page.locator(".chat-reply > p")).to_contain_text("12")
    page.keyboard.press("Escape")
    expect(page.locator("body")).to_have_attribute("data-presence", "ready")


def test_without_the_extra_it_says_how_to_get_it(console, monkeypatch):
    monkeypatch.setattr("max3.config.extras.find_spec", lambda name: None)
    client = console.client("chat-di")
    assert client.get("/api/me").json()["voice"] is False
    assert "--extra voice" in client.post("/api/chat/hear", content=b"RIFF").json()["detail"]
