from datetime import UTC, datetime, timedelta

import pytest

from max3.actors.memory.attention import Attention
from max3.actors.turn import Turn
from max3.events.attention import EpisodeKept
from max3.events.envelope import EPOCH, Draft, Event, new_id
from max3.events.memory import FactLearned, FactSuperseded, StatementKept
from max3.events.privacy import Erased
from max3.language.salience import gist_of
from max3.language.times import find_when

START = datetime(2027, 3, 1, 9, tzinfo=UTC)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


class Life:
    """Attention alone, with a list for its log."""

    def __init__(self):
        self.attention, self.log, self.now, self.last = Attention(), [], START, None

    def append(self, *drafts):
        for draft in drafts:
            micros = (self.now - EPOCH) // timedelta(microseconds=1)
            fields = (draft.correlation_id, None, "boot", micros, draft.owner, list(draft.derived_from), None)
            self.log.append(Event(len(self.log) + 1, new_id(), *fields, draft.payload))
            self.attention.fold(self.log[-1])
        return self.log[-1] if drafts else None

    def tell(self, text, member="ana"):
        when = find_when(text, self.now, "past" if " had " in text else "future")
        kept = StatementKept(text=text, at=self.now, about=when and when.period)
        return self.append(Draft(kept, new_id(), owner=member))

    def turn(self, text, member="ana"):
        return Turn(new_id(), "", member, text, self.now, "UTC", True, {}, self.last)

    def say(self, text, member="ana"):
        handle = self.attention.bring_up if text == "hello" else self.attention.respond
        outcome = handle(self.turn(text, member))
        self.last = outcome and outcome.answer
        self.append(*outcome.drafts if outcome else ())
        return outcome and outcome.answer.text

    def open(self, member="ana"):
        return [thread.latest.said.text for thread in self.attention.threads(member, self.now)]


@pytest.fixture
def life():
    return Life()


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("the boiler is leaking again", "problem"),
        ("my laptop won't turn on", "problem"),
        ("I'm really worried about Dad", "worry"),
        ("still waiting for the blood results", "awaited"),
        ("I need to renew my passport", "plan"),
        ("we're engaged!", "news"),
        ("my dog died this morning", "loss"),
        ("I'm not worried about the rent", "standing"),
        ("I'm scared of spiders", "standing"),
        ("I have to take a tablet every day", "standing"),
        ("I'm allergic to cashews", "standing"),
        ("I need to change my password to hunter", "standing"),
        ("the broken padlock opens with 8352", "standing"),
        ("I'm planning a surprise party for Ben", "standing"),
        ("I fixed the broken gate", "standing"),
        ("I'm eating toast right now", "trivia"),
    ],
)
def test_what_kind_of_thing_a_statement_is(text, kind):
    assert gist_of(text).kind == kind


def test_salience_halves_in_two_days_and_the_thread_lapses(life):
    life.tell("the boiler is leaking")
    first, later = (life.attention.threads("ana", START + days * DAY)[0].salience for days in (0, 2))
    assert later == pytest.approx(first / 2)
    assert life.attention.threads("ana", START + 20 * DAY) == life.attention.threads("ana", START - DAY) == []


def test_the_twelve_most_salient_stay_open(life):
    life.tell("my aunt is in hospital")
    for thing in ["tap", "fan", "lamp", "gate", "door", "oven", "sink", "desk", "bike", "sofa", "bell", "pump", "vase"]:
        life.tell(f"the {thing} is broken")
    assert (len(life.open()), life.open()[0]) == (12, "my aunt is in hospital")
    assert "the tap is broken" not in life.open()


def test_something_dated_surfaces_around_its_date(life):
    life.tell("my interview is on 20 April at 10am")
    life.now = START + 10 * DAY
    assert life.say("hello") is None
    life.now = datetime(2027, 4, 20, 8, tzinfo=UTC)
    assert life.say("hello").endswith("That's today at 10:00.")
    life.now += DAY
    assert life.say("hello").endswith("How did it go?")


def test_a_greeting_brings_up_one_thread_a_day_and_only_ones_own(life):
    life.tell("the boiler is leaking")
    life.tell("I'm worried about my exam")
    life.now += DAY
    assert life.say("hello", "ben") is None
    assert life.say("hello") == "Yesterday you told me “I'm worried about my exam”. How are you feeling about it now?"
    life.now += 10 * HOUR
    assert life.say("hello") is None
    life.now += 14 * HOUR
    assert "boiler" in life.say("hello")


@pytest.mark.parametrize("reply", ["that's sorted", "yes", "yeah it's fixed now thanks", "stop asking about that"])
def test_a_reply_closes_the_thread_just_brought_up(life, reply):
    life.tell("I need to renew my passport")
    life.tell("the boiler is leaking")
    life.now += DAY
    life.say("hello")
    assert "won't bring that up" in life.say(reply)
    assert life.open() == ["I need to renew my passport"]


def test_not_yet_leaves_it_open(life):
    life.tell("the boiler is leaking")
    life.say("hello")
    assert (life.say("not yet"), len(life.open())) == ("All right. I'll keep it in mind.", 1)


def test_an_unclear_closing_asks_which(life):
    life.tell("the boiler is leaking")
    life.tell("my bike has a puncture")
    life.now += DAY
    assert life.say("that's sorted").startswith("Which one?")
    life.say("the bike one")
    assert life.open() == ["the boiler is leaking"]
    life.say("the boiler's sorted")
    assert life.say("what's on my mind?") == "Nothing that you've told me is still open."


@pytest.mark.parametrize(
    "text", ["yes", "done", "the roof is sorted", "what are the highlights of Rome", "what is open source"]
)
def test_other_turns_are_left_alone(life, text):
    life.tell("the boiler is leaking")
    assert life.say(text) is None


def test_later_news_ends_a_thread_about_the_same_thing_only(life):
    for text in ["I lost my wallet", "I can't find my keys", "I found my keys"]:
        life.tell(text)
    assert life.open() == ["I lost my wallet"]


def test_telling_it_again_strengthens_one_thread(life):
    life.tell("the boiler is leaking")
    life.tell("the boiler is still leaking")
    life.tell("my bike has a puncture")
    assert life.open() == ["the boiler is still leaking", "my bike has a puncture"]


def test_a_corrected_plan_is_no_longer_open(life):
    told = life.tell("the plumber is coming on Thursday")
    fact = FactLearned(subject="the plumber", relation="is coming", object="", at=START)
    learned = life.append(Draft(fact, told.correlation_id, owner="ana"))
    life.append(Draft(FactSuperseded(fact=learned.id, at=START, mistaken=True), new_id(), owner="ana"))
    assert life.open() == []


def test_a_briefing_cites_what_it_repeats(life):
    told = life.tell("the boiler is leaking")
    life.tell("my locker code is 4417")
    answer = life.attention.briefing(life.turn("what's on today?"))
    assert ([source.event_id for source in answer.sources], "4417" in answer.text) == ([told.id], False)
    assert life.attention.briefing(life.turn("what's on today?", "ben")) is None


def test_sleep_keeps_what_matters_and_lets_trivia_fade(life):
    news, trivia, fact = map(life.tell, ["I passed my driving test!", "I had soup today", "I'm allergic to nuts"])
    assert life.attention.sleep(START + 17 * HOUR) == []
    life.append(*life.attention.sleep(START + 18 * HOUR))
    weights = [life.attention.weight(event.id, START + 60 * DAY) for event in (news, fact, trivia)]
    assert weights[0] > weights[1] == 1 > weights[2] >= 0.8
    life.tell("we're engaged")
    assert life.attention.sleep(START + 35 * HOUR) == []
    assert sum(isinstance(draft.payload, EpisodeKept) for draft in life.attention.sleep(START + 36 * HOUR)) == 1
    life.now = START + 40 * DAY
    assert "driving test" in life.say("what stood out last month?")
    assert "Nothing" in life.say("what stood out last week?")


def test_an_erased_statement_leaves_what_a_replay_would(life):
    told = life.tell("my aunt is in hospital")
    life.tell("the boiler is leaking")
    life.append(*life.attention.sleep(START + DAY))
    life.say("hello")
    life.append(Draft(Erased(ids=(told.id,)), new_id(), owner="ana"))
    replayed = Attention()
    for event in life.log[1:]:
        replayed.fold(event)
    for attention in (life.attention, replayed):
        assert "aunt" not in repr([attention.held("ana"), attention.threads("ana", START)])
        assert "aunt" not in attention.respond(life.turn("what stood out?")).answer.text
        assert attention.bring_up(life.turn("hello")) is None
