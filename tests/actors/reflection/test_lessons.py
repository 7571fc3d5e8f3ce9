"""Corrections become a member's own lessons, which come back when they bear on an answer."""

from datetime import UTC, datetime, timedelta

import pytest

from max3.actors.orchestrator.erasure import expiry
from max3.config.home import Home
from max3.events.conversation import UtteranceHeard
from max3.events.envelope import new_id
from max3.events.memory import StatementKept
from max3.events.reflection import LessonLearned
from max3.storage.log.fork import fork
from tests.actors.learner import world
from tests.household import NOON
from tests.interfaces.local import opened, resident_of
from tests.remains import in_payloads


def said(household, *texts, user="ana", **fields):
    return [household.ask(text, user, **fields) for text in texts][-1].text


def kinds(household, user="ana"):
    return [lesson.kind for lesson in resident_of(household).reflection.lessons(user=user)]


@pytest.fixture
def acme(household, tmp_path):
    household.ingest(world.written(tmp_path / "firms.tsv", [("Acme", "makes", "anvils"), ("Bolt", "makes", "nuts")]))
    return household


@pytest.mark.parametrize(
    "objection",
    [
        ["no, that's wrong"],
        ["that can't be right", "it's rockets"],
        ["No, it's rockets"],
        ["wrong, it's the rockets"],
        ["no you're wrong, it's rockets"],
    ],
)
def test_a_dispute_is_told_with_that_answer_and_to_that_member_alone(acme, objection):
    said(acme, "What does Acme make?", *objection)
    assert (kinds(acme), kinds(acme, "ben"), acme.payloads(StatementKept)) == (["disputed"], [], [])
    acme.restart()
    del acme.followers["reflection"]  # no turn below may need it
    again = said(acme, "tell me what Acme makes", at=NOON + timedelta(days=3))
    assert again == "Acme makes anvils. You disputed this answer on 1 March 2027."
    assert "disputed" not in said(acme, "What does Bolt make?") + said(acme, "What does Acme make?", user="ben")


def test_guests_and_replays_leave_no_lessons_and_nor_does_a_plain_no(acme, tmp_path):
    fork(acme.home, None, Home(tmp_path / "then"))
    said(acme, "What does Acme make?", "no", "no, it's fine", "no thanks", "What does Bolt make?", "no, I'm not hungry")
    assert "I may be wrong" in said(acme, "What does Acme make?", "that's wrong", user="guest")
    assert acme.payloads(LessonLearned) == []
    fork(acme.home, None, Home(tmp_path / "later"))
    with opened(tmp_path / "later", embed=False) as replayed:
        assert "I may be wrong" in said(replayed, "What does Acme make?", "that's wrong")


def test_no_lesson_brings_back_an_old_value_and_each_goes_with_its_fact(household):
    said(household, "My locker code is 1234", "is my locker code 1234?", "that's wrong")
    assert kinds(household) == ["disputed"]
    said(household, "what is my locker code?", "no, it's 4471")
    assert kinds(household) == ["corrected"]
    assert said(household, "what's my locker code?") == "Your locker code is 4471. That's as you corrected it."
    told = said(household, "what have you learned from your mistakes?")
    assert "your locker code" in told
    assert "1234" not in told
    said(household, "forget my locker code")
    assert kinds(household) == []
    assert in_payloads("locker", household.home) == []


def test_a_change_in_life_is_no_mistake(household):
    said(household, "I live in York", "where do I live?", "I moved to Leeds")
    assert kinds(household) == []


def test_lessons_can_be_forgotten_without_the_facts(household):
    said(household, "My locker code is 1234", "what is my locker code?", "no, it's 4471", "forget your lessons")
    assert household.payloads(LessonLearned) == []
    assert said(household, "what is my locker code?") == "Your locker code is 4471."


def test_a_name_is_taken_as_it_was_meant_until_that_is_corrected_too(starter):
    user, other = new_id(), new_id()
    said(starter, "What is the population of Paris?", "no, I meant Paris, Texas", user=user)
    assert said(starter, "Where is Paris?", user=user).startswith("Paris is in Texas")
    assert "Texas" not in said(starter, "Where is Paris, France?", user=user) + said(
        starter, "Where is Paris?", user=other
    )
    assert (
        said(starter, "where is Paris", "no, I meant the one in France", "where is Paris", user=user)
        == "Paris is in France."
    )


def test_a_lesson_changes_no_verdict(starter):
    user = new_id()
    said(starter, "where is Paris", "no I meant Paris, Texas", user=user)
    claims = ("is it true that Paris is in France", "is Paris in France", "is Paris bigger than Lyon")
    assert [said(starter, claim, user=user)[:4] for claim in claims] == ["Yes."] * 3


def test_a_lesson_quotes_a_question_as_it_would_be_written(starter):
    user = new_id()
    said(starter, "What's the capital of peru?", "that's wrong", user=user)
    said(starter, "what's the capital of Chile", "tell me more", "how sure are you?", "that's wrong", user=user)
    told = said(starter, "what have you learned from your mistakes?", user=user)
    assert "“what's the capital of Peru”" in told
    assert "“what is Santiago”" in told


def test_a_correction_with_the_shape_of_news_is_still_one(starter):
    asked = "where is Portland"
    assert "Maine" in said(starter, asked, "sorry, I was asking about Portland, Maine", asked, user=new_id())


def test_a_slip_of_the_tongue_renames_nothing(starter):
    asked = "What is the capital of Austria?"
    again = said(starter, asked, "no, I meant Australia", asked, user=new_id())
    assert again == "The capital of Austria is Vienna. When you asked this today, you meant Australia."


def test_a_lesson_goes_with_the_new_fact_after_its_utterance_has_expired(household, monkeypatch):
    monkeypatch.setattr(expiry, "FIRST_SWEEP_S", 0)
    said(household, "My locker code is 1234", "what is my locker code?", "no, it's 4471")
    later = datetime.now(UTC) + timedelta(days=household.settings.privacy.keep_days + 1)
    monkeypatch.setattr(expiry, "datetime", type("Clock", (), {"now": lambda zone: later}))
    household.restart()
    household.followers["orchestrator"].step()
    assert (household.payloads(UtteranceHeard), kinds(household)) == ([], ["corrected"])
    said(household, "forget that my locker code is 4471")
    assert household.payloads(LessonLearned) == []
    assert in_payloads("4471", household.home) == []
