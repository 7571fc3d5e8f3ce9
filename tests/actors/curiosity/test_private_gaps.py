"""A gap from a member's turn is theirs alone, and goes when the turn does."""

from datetime import UTC, datetime, timedelta

import pytest

from max3.actors.orchestrator.erasure import expiry
from max3.actors.requests import Remove
from max3.events.envelope import new_id
from max3.storage.log.fork import fork
from tests.remains import in_files, in_payloads

CURIOUS = "what are you curious about?"
SECRET = "what does zorblitis mean"


def assert_gone(home, word="zorblitis"):
    assert word not in home.report().model_dump_json()
    assert not in_payloads(word, home.home)
    assert not in_files(word, home.home.root)


def test_nothing_that_one_member_asks_or_answers_changes_what_others_see(home):
    home.learn("atlas", "Zembla,capital,Onhava")
    home.learn("almanac", "Zembla,capital,Kobaltana")
    home.ask("who rules Zembla", user="ben")
    now = datetime.now(UTC)

    def seen():
        return [(home.gaps_at(now, user), home.ask(CURIOUS, user, now).text) for user in ("ben", "guest", "new")]

    before = seen()
    for words in (SECRET, "who rules Zembla", "what is the capital of Zembla", CURIOUS, "skip", CURIOUS, "Charles"):
        home.ask(words)
    assert home.held()
    assert seen() == before
    assert "zorblitis" in home.subjects()
    home.rest()
    assert not in_files("zorblitis", home.home.root)


def test_a_guest_hears_the_worlds_gaps_and_leaves_none(home):
    home.learn("pets", "Alf,eats,fish")
    position = len(home.events())
    home.ask(SECRET, user="guest")
    reply = home.ask(CURIOUS, user="guest")
    assert (reply.kind, reply.text) == ("answer", "I'm curious about Alf.")
    assert (home.subjects(user="guest"), len(home.events())) == (["Alf"], position)


@pytest.mark.parametrize(
    "words", ["forget zorblitis", "forget everything about zorblitis", "forget that I asked about zorblitis"]
)
def test_forgetting_takes_the_question_and_the_replies_that_repeated_it(home, words):
    home.ask("who wrote Dune")
    home.ask(SECRET)
    assert "zorblitis" in home.ask(CURIOUS).text
    home.ask("say that again")
    home.ask("what time is it")
    assert home.ask(words).kind == "ack"
    assert_gone(home)
    assert home.subjects() == ["who wrote Dune"]


@pytest.mark.parametrize("echo", ["say that again", "take a guess", "what is like zorblitis?"])
def test_forgetting_takes_whatever_echoed_the_question(home, echo):
    for words in (SECRET, echo, "what time is it"):
        home.ask(words)
    assert home.ask("forget zorblitis").kind == "ack"
    assert_gone(home)


def test_forget_that_takes_the_gap_with_its_turn(home):
    home.ask(SECRET)
    home.ask("forget that")
    assert_gone(home)


def test_forgetting_an_answer_does_not_bring_its_question_back(home):
    for words in ("where does Zorblitis live", CURIOUS, "Lisbon", "forget everything about Zorblitis", "yes"):
        home.ask(words)
    assert_gone(home)
    assert not in_payloads("Lisbon", home.home)


def test_a_removed_member_leaves_no_gaps(home):
    home.ask(SECRET)
    home.ask(CURIOUS)
    home.call("orchestrator", "membership.remove", Remove(user="ana", correlation_id=new_id()))
    home.ask("hello")
    assert_gone(home)


@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_questions_words_do_not_outlive_it_in_a_later_reply(home, monkeypatch, is_restarted):
    home.ask(SECRET)
    home.ask(CURIOUS)
    later = home.events()[-2].time + timedelta(days=30)
    monkeypatch.setattr(expiry, "datetime", type("Clock", (), {"now": lambda zone: later}))
    home.followers["orchestrator"].catch_up()._expiry.step()
    if is_restarted:
        home.restart()
    assert in_payloads("zorblitis", home.home)
    home.followers["curiosity"].step()
    assert_gone(home)
    assert in_payloads("curious about", home.home)


def test_a_replayed_home_has_the_gaps_of_then_keeps_nothing_and_honours_later_erasure(firms, make, tmp_path):
    firms.conjecture("Acme", "exports", "anvils")
    firms.learn("news", "Acme,exports,anvils")
    firms.ask(SECRET)
    position = len(firms.events())
    firms.ask("who wrote Dune")
    fork(firms.home, position, firms.home.locate(tmp_path / "past"))
    past = make("past")
    assert past.subjects() == ["zorblitis"]
    past.ask(CURIOUS)
    assert past.ask("a rash").kind == "refusal"
    past.rest()
    assert (len(past.events()), in_files("zorblitis", past.home.root)) == (position, [])
    firms.ask("forget zorblitis")
    assert not past.gaps()
