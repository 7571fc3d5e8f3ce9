"""What a spoken request to forget takes, and what it leaves."""

from datetime import timedelta

import numpy as np
import pytest

from max3.actors.requests import Personal
from max3.events.envelope import new_id
from max3.events.privacy import Erased
from tests.actors.memory.held import Teller, days, facts
from tests.household import NOON


@pytest.mark.parametrize(
    ("request_", "left"),
    [
        ("the part about the affair, delete that", "Ripon"),
        ("forget where Ysolde lives", "affair"),
    ],
)
def test_forgetting_takes_what_was_named_and_not_the_last_thing_said(household, request_, left):
    household.ask("Ysolde lives in Ripon and is having an affair")
    assert household.ask(request_).kind == "ack"
    ((_, text),) = facts(household)
    assert left in text
    assert [hit.text for hit in household.recall(left)] == [text]


def test_forgetting_a_new_address_does_not_bring_back_the_old(household):
    household.ask("I live in Derby")
    household.ask("I moved to Hull", at=days(30))
    household.ask("forget where I live", at=days(31))
    household.restart()
    assert household.ask("where do I live", at=days(32)).kind == "unknown"
    assert facts(household) == [("past fact", "I live in Derby")]


def test_forgetting_someone_takes_the_notes_that_name_them(household, tmp_path):
    (tmp_path / "diary.md").write_text("# Spring\n\nLunch with Ingrid at the quay.\n\n# Summer\n\nThe hedge was cut.\n")
    household.ingest(tmp_path / "diary.md", format="notes", user="ana")
    assert household.ask("forget everything about Ingrid").kind == "question"
    assert "files still have it" in household.ask("yes").text
    assert (household.recall("Ingrid"), len(household.recall("hedge"))) == ([], 1)


def test_a_forgotten_place_is_not_left_in_a_follow_ups_context(household):
    for say in ("I like tea", "I live in Leeds", "my sister lives in Tobermory", "where does my sister live"):
        household.ask(say)
    household.ask("forget everything about me")
    household.ask("no")
    household.ask("forget where my sister lives")
    assert not any("Tobermory" in event.payload.model_dump_json() for event in household.events())


def test_forgetting_a_code_takes_every_slip_on_the_way_to_it(household):
    for say in ("my pin is 4471", "no, sorry, it's 4417", "no, sorry, it's 4147", "forget my pin"):
        household.ask(say)
    assert facts(household) == []


def test_no_compared_sentence_is_remembered_past_an_erasure():
    embedded = []
    teller = Teller(lambda text: embedded.append(text) or np.ones(1))
    teller.tell("my bike is green")
    teller.keeper.answer(question := teller.turn("what make is my bike"))
    before = len(embedded)
    teller.fold(Erased(ids=(new_id(),)))
    teller.keeper.answer(question)
    assert len(embedded) == 2 * before > 0


def kinds_held(household, word):
    held = household.call("orchestrator", "memories.held", Personal(user="ana"))
    return sorted({each.kind for each in held if word in each.text} - {"statement", "open thread"})


def test_forgetting_a_friends_town_leaves_all_else_about_that_town(household, tmp_path):
    (tmp_path / "trip.md").write_text("# Porto trip\n\nPack the blue bag.\n")
    household.ingest(tmp_path / "trip.md", format="notes", user="ana")
    for text in ("Marek lives in Porto", "remind me at 5pm to book flights to Porto", "I lost my hat in Porto"):
        household.ask(text)
    household.ask("forget where Marek lives")
    assert (kinds_held(household, "Porto"), kinds_held(household, "Marek")) == (["fact", "note", "reminder"], [])


@pytest.mark.parametrize("code", ["1984", "246", "sunshine"])
def test_a_password_goes_from_everywhere_however_ordinary_it_looks(household, code):
    household.ask("hello", "ben")
    for text in (f"my alarm password is {code}", f"tell Ben the way in is {code}", "forget my alarm password"):
        household.ask(text)
    assert code not in household.ask("any messages", "ben").text


def test_forgetting_someone_takes_reminders_about_them_and_not_their_namesakes(household):
    for text in ("remind me at 5pm to ring Bill", "remind me at 6pm to pay the gas bill"):
        household.ask(text)
    assert "1 thing" in household.ask("forget everything about Bill").text
    household.ask("yes")
    assert (kinds_held(household, "Bill"), kinds_held(household, "bill")) == ([], ["reminder"])


def test_a_code_in_a_forgotten_note_goes_from_reminders_too(household, tmp_path):
    (tmp_path / "house.md").write_text("Router key: tulip-42\n")
    household.ingest(tmp_path / "house.md", format="notes", user="ana")
    household.ask("remind me at 5pm to type in tulip-42")
    household.ask("forget the router key")
    assert "tulip" not in str([event.payload for event in household.events()])


def test_a_forgetting_turn_leaves_what_is_due_for_the_next(household):
    household.ask("my pin is 9921")
    household.ask("remind me in 5 minutes to stir the soup")
    later = NOON + timedelta(minutes=6)
    assert "soup" not in household.ask("forget my pin", at=later).text
    assert "soup" in household.ask("hello", at=later).text


def test_a_hint_to_forget_is_asked_about_and_a_yes_takes_only_that(household):
    household.ask("I like tea")
    for told, hint in [
        ("I play the banjo", "cross out the banjo"),
        ("my salary is 41000", "my salary shouldn't be in your records"),
        ("I live in Stroud", "I'm not comfortable with you knowing where I live"),
        ("I applied to Acme", "I take back what I said about Acme"),
        ("I have a wart", "shred it all"),
    ]:
        household.ask(told)
        assert (household.ask(hint).kind, len(facts(household))) == ("question", 2)
        household.ask("yes")
        assert facts(household) == [("fact", "I like tea")]


def test_a_plan_to_be_rid_of_something_erases_nothing(household):
    household.ask("my tablet is an iPad")
    for plan in ("I need to wipe my tablet", "let's get rid of the tablet", "it's time to erase my tablet"):
        assert household.ask(plan).kind == "question"
    for other in ("take my tablet to the shop", "I tend to forget my tablet", "Jo told me to wipe my tablet"):
        assert household.ask(other).intent != "forget"
    assert ("fact", "my tablet is an iPad") in facts(household)
    assert household.ask("wipe down my tablet").text.endswith("about your tablet?")
    assert household.ask("I need you to forget my tablet").intent == "forget"


@pytest.mark.parametrize(
    ("told", "order", "asks"),
    [
        ("the sofa is green", "get rid of the sofa", True),
        ("the sofa is green", "get rid of sofa", True),
        ("the sofa is green", "the sofa, get rid of it", True),
        ("the sofa is green", "get rid of the sofa quickly", True),
        ("the table is oak", "wipe down the table", True),
        ("my iPad is silver", "erase my iPad", True),
        ("the bath is enamel", "scrub the bath please", True),
        ("my work laptop is a Dell", "can you wipe my work laptop", True),
        ("my mum's piano is a Bechstein", "get rid of my mum's piano", True),
        ("the sofa is green", "wipe the sofa from your memory", False),
        ("the sofa is green", "forget the sofa", False),
        ("my gate code is 4417", "wipe my gate code", False),
        ("my gate code is 4417", "my gate code, wipe it", False),
        ("my address is 4 Elm Road", "erase my address", False),
        ("the sofa is green", "remove that fact", False),
        ("my pin is 4417", "get rid of my pin", False),
    ],
)
def test_an_order_that_may_be_a_chore_erases_only_after_a_yes(household, told, order, asks):
    household.ask(told)
    if asks:
        assert (household.ask(order).kind, len(facts(household))) == ("question", 1)
    assert (household.ask("yes" if asks else order).kind, facts(household)) == ("ack", [])
