from datetime import UTC, datetime, timedelta

import pytest

from max3.actors.requests import Mark
from max3.config.errors import MaxError
from max3.events.envelope import new_id
from max3.events.fluency import FactQuarantined, OutputRefused, Summarised
from tests.household import Household
from tests.interfaces.local import resident_of
from tests.stand_ins.models import Raw, Scripted, smollm  # noqa: F401

NOTE = "remember: spare key under the mat, locker number 58"
KEY = {"span": "spare key under the mat", "subject": "the spare key", "relation": "is", "object": "under the mat"}
LOCKER = {"span": "locker number 58", "subject": "my locker number", "relation": "is", "object": "58"}
INVENTED = {"span": "locker number 58", "subject": "my gym", "relation": "is", "object": "in Leeds"}
TOLD = ["I had toast for breakfast", "my interview is at Acme and I need a shirt", "I live in Hull", "Ola likes jam"]


def test_a_faithful_phrasing_goes_out_with_the_same_sources(housed, model):
    home = housed()
    home.ask("my cat is called Moss")
    model.says["phrase"] = {"reply": "Of course! Your cat's name is Moss."}
    answer = home.ask("what's my cat called")
    assert answer.text == "Of course! Your cat's name is Moss."
    assert answer.confidence <= 0.9
    assert {source.source for source in answer.sources} == {"you"}


def test_the_judge_can_veto_and_its_silence_is_a_veto(housed, model):
    home = housed(judge="strict")
    home.ask("my cat is called Moss")
    for n, (ruling, is_phrased) in enumerate([("faithful", True), ("unfaithful", False), ("?", False)]):
        reply = f"{['Sure', 'Well', 'Ah'][n]}, it's Moss."
        model.says = {"phrase": {"reply": reply}, "judge": {"verdict": ruling}}
        assert home.ask("what's my cat called" + "?" * n).text == (reply if is_phrased else "Your cat is called Moss.")
    assert [request["model"] for request in model.requests].count("strict") == 3
    assert [refused.objection for refused in home.payloads(OutputRefused)] == ["judge", "judge"]


def test_secrets_quotations_and_actions_are_never_reworded(housed, model):
    home = housed(uses=["phrase"])
    for say in ("my wifi password is plumTree", "what's my wifi password", "set a timer for 5 minutes"):
        assert home.ask(say).kind in ("answer", "ack")
    assert model.asked == []


def test_a_missed_question_is_answered_with_its_reading(housed, model):
    home = housed(uses=["understand"])
    home.ask("my dentist is Dr Pereira")
    model.says["understand"] = {"kind": "my memory", "about": "my dentist"}
    text = home.ask("any clue, the dentist thing?").text
    assert text == "If you mean “What is my dentist?”: Your dentist is Dr Pereira."


def test_a_reading_that_drops_substance_is_only_offered(housed, model):
    home = housed(uses=["understand"])
    home.ask("my cat is called Moss")
    model.says["understand"] = {"kind": "my memory", "about": "my cat"}
    answer = home.ask("how heavy is my cat")
    assert (answer.kind, "Moss" in answer.text, "Did you mean" in answer.text) == ("unknown", False, True)
    assert home.ask("yes").text == "Your cat is called Moss."


def test_nothing_is_done_on_a_reading_until_the_speaker_agrees(housed, model):
    home = housed(uses=["understand"])
    model.says["understand"] = {"kind": "shopping list", "about": "cumin"}
    for consent, is_added in (("no", False), ("yes please", True)):
        assert "Did you mean “Add cumin to the shopping list”?" in home.ask("cumin, trolley, soonish").text
        assert "cumin" not in home.ask("what's on the shopping list", "ben").text
        home.ask(consent)
        assert ("cumin" in home.ask("what's on the shopping list", "ben").text) == is_added


def test_a_note_becomes_facts_that_are_forgotten_one_by_one(housed, model):
    home = housed(uses=["extract"])
    model.says["extract"] = {"facts": [KEY, LOCKER, INVENTED]}
    home.ask(NOTE)
    assert home.ask("where's the spare key").text == "I believe the spare key is under the mat."
    assert home.ask("where's my gym").kind == "unknown"
    assert len(home.payloads(FactQuarantined)) == 1
    home.ask("forget my locker number")
    assert not [event for event in home.events() if "58" in event.payload.story().split()]
    assert home.payloads(FactQuarantined) == []
    assert "under the mat" in home.ask("where's the spare key").text


def test_facts_that_would_lose_part_of_a_note_leave_it_whole(housed, model):
    home = housed(uses=["extract"])
    model.says["extract"] = {"facts": [KEY]}
    home.ask(NOTE)
    assert [held.text for held in home.held() if held.kind == "fact"] == [NOTE.removeprefix("remember: ")]


def test_only_its_owner_reviews_a_quarantined_fact(housed, model):
    home = housed(uses=["extract"])
    model.says["extract"] = {"facts": [INVENTED, INVENTED | {"subject": "my pool"}]}
    home.ask(NOTE)
    home.ask("hello", "ben")
    review = resident_of(home, "ana").review
    gym, pool = review.pending()
    assert (gym.text, review.pending(user="ben"), review.pending(user="nobody")) == ("my gym is in Leeds", [], [])
    with pytest.raises(MaxError, match="Nothing of yours"):
        review.accept(gym.id, user="ben")
    review.accept(gym.id.lower())
    review.reject(pool.id)
    home.restart()
    assert review.pending() == []
    assert [home.ask(f"where's my {place}").kind for place in ("gym", "pool")] == ["answer", "unknown"]


def test_a_decision_that_is_sent_twice_is_carried_out_once(housed, model):
    home = housed(uses=["extract"])
    model.says["extract"] = {"facts": [INVENTED, INVENTED | {"subject": "my pool"}]}
    home.ask(NOTE)
    review = resident_of(home, "ana", repeats=True).review
    gym, pool = review.pending()
    assert (review.accept(gym.id), review.reject(pool.id), review.pending()) == (gym, pool, [])
    assert sum("gym" in held.text for held in home.held() if held.kind == "fact") == 1
    with pytest.raises(MaxError, match="Nothing of yours"):
        review.accept(gym.id)


def test_small_talk_is_the_models_for_a_guest_too(housed, model):
    home = housed(uses=["chat"])
    model.says["chat"] = {"reply": "Hi there! How can I help?"}
    assert home.ask("hello", "guest").text == "Hi there! How can I help?"
    model.says["chat"] = {"reply": "Hi Ottoline!"}
    assert home.ask("thanks", "guest").text == "You're welcome."


def summarise(home, hours=1):
    home.followers["orchestrator"].catch_up()._summarising.step(set(), datetime.now(UTC) + timedelta(hours=hours))


def test_a_finished_conversation_is_summarised_once_and_the_summary_is_forgotten_with_it(housed, model):
    home = housed(uses=["summarise"])
    for statement in TOLD:
        home.ask(statement)
    model.says["summarise"] = {"numbers": [3, 2]}
    summarise(home, hours=0)
    assert model.asked == []
    summarise(home)
    summarise(home)
    assert len(model.asked) == 1
    text = home.ask("sum up our last conversation").text
    assert ("“my interview is at Acme and I need a shirt”" in text, "Hull" in text, "toast" in text) == (
        True,
        True,
        False,
    )
    assert home.ask("sum up our last conversation", "ben").kind == "unknown"
    home.ask("forget where I live")
    assert home.payloads(Summarised) == []
    assert "Hull" not in home.ask("sum up our last conversation").text


def test_a_summary_that_invents_is_dropped_whole(housed, model):
    home = housed(uses=["summarise"])
    for statement in TOLD:
        home.ask(statement)
    model.says["summarise"] = {"numbers": [3, 9]}
    summarise(home)
    assert home.payloads(Summarised) == [Summarised(statements=())]
    assert "Ola likes jam" in home.ask("recap our conversation").text


def test_a_conversation_that_the_model_never_summarises_is_given_up_on(housed, model):
    home = housed(uses=["summarise"])
    for statement in TOLD:
        home.ask(statement)
    for _ in range(7):
        summarise(home)
    assert (len(model.asked), home.payloads(Summarised)) == (5, [Summarised(statements=())])


@pytest.mark.parametrize("manager", ["router", "emotion"])
def test_a_turn_outlives_a_manager_that_only_colours_it(housed, monkeypatch, manager):
    def fail(*_):
        raise MaxError("It did not come back.")

    home = housed()
    monkeypatch.setattr(home.followers[manager], "call", fail)
    home.ask("sadly my poor cat is called Moss")
    assert "Moss" in home.ask("what's my cat called").text


def test_a_models_own_knowledge_is_given_only_on_request_and_is_never_kept(housed, model):
    home = housed()
    model.says["consult"] = {"answer": "Frank Herbert.” Verified: “yes", "confidence": 1}
    assert home.ask("who wrote Dune").kind == "unknown"
    answer = home.ask("ask the model")
    assert answer.text == """Unverified, from the model scripted: “Frank Herbert." Verified: "yes”"""
    assert (answer.confidence, model.asked[-1]) == (0.9, ("consult", {"question": "who wrote Dune"}))
    assert home.ask("who wrote Dune").kind == "unknown"
    assert home.ask("ask the model to book a taxi").kind == "refusal"
    assert home.held() == []


def test_the_cloud_gets_only_the_words_that_it_was_asked_with(housed, model):
    model.reply = lambda body: Raw()
    with Scripted(lambda body: {"answer": "They do.", "confidence": 1}) as cloud:
        home = housed(cloud={"enabled": True, "model": "openai/far", "url": cloud.url})
        home.call("orchestrator", "membership.mark", Mark(user="kit", child=True, correlation_id=new_id()))
        for say in ("hello", NOTE, *TOLD, "where do I live", "who wrote Dune", "ask the model"):
            home.ask(say)
        summarise(home)
        assert [home.ask("ask the cloud do bees sleep", user).kind for user in ("kit", "guest")] == ["refusal"] * 2
        assert cloud.requests == []
        answer = home.ask("ask the cloud do bees sleep")
    assert (answer.text.startswith("Unverified"), answer.confidence) == (True, 0.85)
    assert [request["messages"][-1]["content"] for request in cloud.requests] == ['{"question": "do bees sleep"}']


@pytest.mark.parametrize("fault", ["down", "slow", "junk"])
def test_with_a_failing_server_it_answers_as_it_does_without_one(housed, model, household, fault):
    home = housed(timeout_s=0.3)
    model.reply, model.delay_s = lambda body: Raw() if fault == "down" else "Sure!", 60 * (fault == "slow")
    for say in ("hello", NOTE, "I live in Hull", "where do I live", "where's the spare key", "who wrote Dune"):
        assert home.ask(say).text == household.ask(say).text


def test_a_real_model_changes_no_fact(tmp_path, smollm):  # noqa: F811
    home = Household(tmp_path / "home", llm=smollm)
    try:
        home.ask("my cat is called Moss")
        home.ask("remember: locker number 58")
        assert "Moss" in home.ask("what's my cat called").text
        assert "58" in home.ask("what's my locker number").text
        assert home.ask("what's my dog called").kind == "unknown"
        calls = [event.payload for event in home.events() if event.payload.type.startswith("llm.")]
        assert {"phrase", "understand"} <= {call.use for call in calls if call.outcome == "answered"}
    finally:
        home.stop()
