from max3.actors.requests import Remove
from max3.actors.voice.report import Change, Enroll, Profile, Timed
from max3.events.envelope import new_id
from max3.events.voice import VoiceEnrolled

PRINT = ((0.6, 0.8),)


def change(household, kind, user="ana", **fields):
    household.call("orchestrator", "voices.change", kind(user=user, correlation_id=new_id(), **fields))


def profiles(household, encoder="ecapa"):
    return household.call("orchestrator", "voices.profiles", encoder)


def test_a_voiceprint_survives_a_restart_and_belongs_to_one_encoder(household):
    change(household, Enroll, encoder="ecapa", vectors=PRINT)
    household.restart()
    assert profiles(household)["ana"].prints == PRINT
    assert profiles(household, "resemblyzer")["ana"].prints == ()


def test_a_voiceprint_is_erased_on_request_or_with_its_member(household):
    for user in ("ana", "ben", "cleo"):
        change(household, Enroll, user, encoder="ecapa", vectors=PRINT)
    change(household, Change)
    household.call("orchestrator", "membership.remove", Remove(user="ben", correlation_id=new_id()))
    change(household, Timed, "ben", stages_ms={"turn": 1})
    assert profiles(household) == {"ana": Profile(), "cleo": Profile(prints=PRINT)}
    assert len(household.logged(VoiceEnrolled)) == 1


def test_forgetting_a_number_leaves_a_voiceprint_that_holds_its_digits(household):
    change(household, Enroll, encoder="ecapa", vectors=((0.8352, 0.55),))
    household.ask("my bike lock code is 8352")
    assert household.ask("forget my bike lock code").kind == "ack"
    assert profiles(household)["ana"].prints


def test_each_member_can_ask_aloud_for_another_way_of_speaking(household):
    household.ask("hello", user="ben")
    assert household.ask("Could you speak a bit more slowly, please?", aloud=True).kind == "ack"
    assert "aloud" in household.ask("speak more slowly").text
    assert household.ask("speak faster", user="guest", aloud=True).kind == "refusal"
    assert household.ask("speak louder", aloud=True).kind == "refusal"
    assert {name: found.tuning.speed for name, found in profiles(household).items()} == {"ana": 0.9, "ben": 1}
    assert household.ask("You're talking too slowly.", aloud=True).intent == "voice.tune"
    household.ask("use your normal voice", aloud=True)
    assert profiles(household)["ana"] == Profile()


def test_forget_my_voice_erases_the_prints_and_a_guest_is_not_told_that_there_are_none(household):
    change(household, Enroll, encoder="ecapa", vectors=PRINT)
    assert {household.ask(f"forget my {what}", user="guest").kind for what in ("voice", "face")} == {"refusal"}
    assert household.ask("Please forget my voice.").text == "I've forgotten your voice."
    assert profiles(household)["ana"].prints == ()
