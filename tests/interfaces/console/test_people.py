"""The People view and its routes."""

import io

import pytest
from playwright.sync_api import expect

from max3.config.extras import has_extra
from max3.config.settings import Settings
from max3.events.envelope import new_id
from max3.events.sight import FaceEnrolled
from tests.interfaces.console.served import assert_inert
from tests.interfaces.place import eventually

SAID = "What is the capital of the country that Osaka is in? How many miles are there in twenty-five kilometres?"


def test_a_member_sees_tunes_and_forgets_only_their_own(console):
    ana, ben, resident = console.client("own-ana"), console.client("own-ben"), console.resident("own-ana")
    resident.voice.enroll("own-ana", resident.settings.voice.speaker_encoder, [(0.123456, 0.5)])
    console.household.call(
        "orchestrator", "usher.record", "own-ana", new_id(), FaceEnrolled(pack="p", vectors=((1.0,),))
    )
    ana.put("/api/people/me/tuning", json={"speed": 1.5}).raise_for_status()
    mine = ana.get("/api/people").json()
    assert (mine["voice"]["prints"], mine["voice"]["tuning"]["speed"], mine["face"]["enrolments"]) == (1, 1.5, 1)
    assert "0.123456" not in str(mine)

    theirs = ben.get("/api/people?user=own-ana").json()
    assert (theirs["voice"]["prints"], theirs["voice"]["tuning"]["speed"], theirs["face"]["enrolments"]) == (0, 1, 0)
    ben.put("/api/people/me/tuning?user=own-ana", json={"speed": 0.5}).raise_for_status()
    for print_ in ("voice", "face"):
        ben.delete(f"/api/people/me/{print_}?user=own-ana").raise_for_status()
    assert ben.post("/api/people/me/remove", json={"name": "own-ana"}).status_code == 400
    assert ben.put("/api/people/me/tuning", json={"speed": 9}).status_code == 422
    assert ana.get("/api/people").json() == mine

    for print_ in ("voice", "face"):
        ana.delete(f"/api/people/me/{print_}").raise_for_status()
    mine = ana.get("/api/people").json()
    assert (mine["voice"]["prints"], mine["face"]["enrolments"]) == (0, 0)


def test_removing_oneself_signs_out_an_adult_but_never_unmarks_a_child(console):
    resident = console.resident("gone-pip")
    resident.mark_child("gone-pip")
    resident.ask("My kite is red")
    pip, ana = console.client("gone-pip"), console.client("gone-ana")
    assert pip.post("/api/people/me/remove", json={"name": "gone-pip"}).status_code == 204
    assert ana.post("/api/people/me/remove", json={"name": "Gone-Ana"}).status_code == 204
    assert [(one.name, one.child) for one in resident.members() if "gone" in one.name] == [("gone-pip", True)]
    assert resident.memories() == []
    assert ana.get("/api/people").status_code == 401


@pytest.mark.skipif(not has_extra("voice"), reason="It needs the voice extra.")
def test_a_voice_is_enrolled_once_and_passes_for_nobody_else(console, visit, speak, microphone, monkeypatch):
    import soundfile

    from max3.perception.speakers import load_encoder

    def send(client, path, samples):
        soundfile.write(wav := io.BytesIO(), samples, 16_000, "PCM_16", format="WAV")
        return client.post(
            f"/api/people/me/voice/{path}", content=wav.getvalue(), headers={"Content-Type": "audio/wav"}
        )

    encoder = load_encoder(Settings(voice={"speaker_encoder": "resemblyzer"}))  # the one that needs no download
    monkeypatch.setitem(vars(console.app.state.console.speech), "_encoder", encoder)
    monkeypatch.setenv("MAX3_VOICE__SPEAKER_ENCODER", "resemblyzer")
    ana, ben, key = console.client("voice-ana"), console.client("voice-ben"), new_id()
    soundfile.write(microphone, [0.0] * 16_000, 16_000, "PCM_16")  # another test may have left speech there
    page = visit("voice-ana", "people")
    page.get_by_role("button", name="Enrol my voice").click()
    for number in range(1, 6):  # in silence
        expect(page.get_by_text(f"Sentence {number} of 5")).to_be_visible()
        page.get_by_role("button", name="Next" if number < 5 else "Finish").click()
    expect(page.locator(".people-news")).to_contain_text("too little speech")
    assert [send(ana, f"enrol?key={key}", speak(SAID)).status_code for _ in range(2)] == [204, 204]
    assert ana.get("/api/people").json()["voice"]["prints"] == 3
    expect(page.get_by_role("button", name="Test it")).to_be_visible()
    assert send(ana, "test", speak(SAID)).json()["is_you"]

    assert send(ben, "enrol", speak(SAID)).status_code == 400
    console.resident("voice-ben").voice.enroll("voice-ben", "resemblyzer", [(1.0,) + (0.0,) * 255])
    verdict = send(ben, "test", speak(SAID))
    assert not verdict.json()["is_you"]
    assert "voice-ana" not in verdict.text


def test_tuning_is_saved_by_keyboard_and_the_page_says_how_to_get_the_voice_extra(console, visit, monkeypatch):
    monkeypatch.setattr("max3.interfaces.console.routes.session.has_extra", lambda extra: False)
    console.resident("<script>ran=1</script>").ask("hello")
    page, resident = visit("tune-ana", "people"), console.resident("tune-ana")
    expect(page.locator(".people-member").first).to_contain_text("<script>")
    remedy = page.get_by_text("Enrolling needs the voice extra").locator("code")
    expect(remedy).to_have_text(["max3 console --stop", "uv run --extra voice max3 console"])
    page.get_by_label("Speed").press("ArrowRight")
    with page.expect_response("**/tuning"):
        page.get_by_role("button", name="Save").press("Enter")
    assert resident.voice.profile("tune-ana").tuning.speed == 1.05

    resident.voice.tune("tune-ana", speed=2)
    expect(page.get_by_label("Speed")).to_have_value("2")
    resident.voice.enroll("tune-ana", resident.settings.voice.speaker_encoder, [(1.0, 0.0)])
    page.get_by_role("button", name="Forget my voice").click()
    page.get_by_role("dialog").get_by_role("button", name="Forget").click()
    expect(page.get_by_role("button", name="Forget my voice")).to_have_count(0)
    assert_inert(page)


def test_a_late_reply_does_not_put_an_old_tuning_back(console, visit):
    page, resident, held = visit("late-ana", "people"), console.resident("late-ana"), []
    expect(page.get_by_label("Speed")).to_have_value("1")
    page.route("**/api/people", lambda route: held.append((route, route.fetch())), times=1)
    resident.voice.tune("late-ana", speed=1.5)
    eventually(lambda: page.wait_for_timeout(10) or held)
    resident.voice.tune("late-ana", speed=2)
    expect(page.get_by_label("Speed")).to_have_value("2")
    with page.expect_request_finished(lambda request: request == held[0][0].request):
        held[0][0].fulfill(response=held[0][1])
    page.wait_for_timeout(200)  # for the page to act on it
    assert page.get_by_label("Speed").input_value() == "2"
