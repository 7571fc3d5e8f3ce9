"""What the soak found of forgetting: names left in later replies, and turns held up by a manager that is down."""

import threading
from concurrent.futures import ThreadPoolExecutor

from max3.actors.runtime.upkeep.watching.work import can_do_without
from max3.config.errors import MaxError
from max3.events.conversation import ReplyGiven, UtteranceHeard
from max3.events.privacy import Erased

PATIENCE_S = 60


def logged(household, kind=object):
    return [payload.model_dump_json() for payload in household.payloads(kind)]


def test_later_replies_do_not_name_what_is_forgotten_and_lose_no_fact(household):
    for said in ("my trombone is in the attic", "my sister lives in Perth", "my sister likes jam", "my van is red"):
        household.ask(said)
    household.ask("what colour is my van?")
    assert household.ask("forget my trombone").kind == "ack"
    assert not [event for event in logged(household) if "trombone" in event]
    assert len([held for held in household.held() if held.kind == "fact"]) == 3

    assert "jam" in household.ask("what does my sister like?").text
    assert household.ask("forget where my sister lives").kind == "ack"
    assert [reply for reply in logged(household, ReplyGiven) if "jam" in reply]  # she is still known


def test_a_forgetting_leaves_the_later_turns_that_were_about_other_things(household):
    others = ["my sister lives in Perth", "I am allergic to peanuts", "my van is red", "where does she live?"]
    replies = [household.ask(said) for said in ("my locker code is 9921", *others)]
    assert "Perth" in replies[-1].text
    household.ask("forget my locker code")
    assert [heard.text for heard in household.payloads(UtteranceHeard)] == others
    assert not [event for event in logged(household) if "locker" in event]


def test_a_pronoun_reaches_back_over_other_things_after_a_restart(household):
    for said in ("my sister lives in Perth", "my van is red", "my kayak is in the shed"):
        household.ask(said)
    household.restart()
    assert "Perth" in household.ask("where does she live?").text


def test_a_question_goes_with_its_fact_even_after_its_reply_went_with_another(household):
    for said in ("my trombone is in the attic", "my kayak is in the shed", "where is my kayak?"):
        household.ask(said)
    for thing in ("trombone", "kayak"):
        assert household.ask(f"forget my {thing}").kind == "ack"
        assert not [event for event in logged(household) if thing in event]


def test_only_the_asker_waits_for_a_manager_that_is_down(household, monkeypatch):
    household.ask("my locker code is 8352")
    household.ask("my van is red", user="ben")
    call, is_awaited, is_back = household.call, threading.Event(), threading.Event()

    def without_emotion(manager, method, *args):
        if manager == "emotion" and not is_back.is_set():
            if can_do_without(manager):
                raise MaxError("It is being restarted.")
            is_awaited.set()
            is_back.wait()
        return call(manager, method, *args)

    monkeypatch.setattr(household, "call", without_emotion)
    with ThreadPoolExecutor() as pool:
        try:
            forgetting = pool.submit(household.ask, "forget my locker code")
            assert is_awaited.wait(PATIENCE_S)
            assert "red" in pool.submit(household.ask, "what colour is my van?", "ben").result(PATIENCE_S).text
            assert not forgetting.done()
            assert not [event for event in logged(household) if "locker" in event]
        finally:
            is_back.set()
    assert forgetting.result().kind == "ack"
    tombstones = [event.seq for event in household.logged(Erased)]
    assert household.followers["emotion"].position >= max(tombstones)
