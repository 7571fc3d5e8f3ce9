"""Acting on one memory by its ID, through the real client."""

import json
import re

import pytest

from max3.config.errors import MaxError
from max3.events.envelope import new_id
from tests.interfaces.local import resident_of


@pytest.fixture
def ana(household):
    household.ask("hello", "ben")
    household.ask("hello", "cy")
    return resident_of(household, "ana")


def texts(resident, query="", **options):
    return [item.text for item in resident.memory.browse(query, **options).items]


def told(resident, statement):
    resident.ask(statement)
    return resident.memory.browse(group="facts").items[0].id


def test_browsing_pages_groups_and_searches(ana, tmp_path):
    for statement in ("I live in York", "My dog is called Rex", "My dog is called Rex", "I live in Leeds now"):
        ana.ask(statement)
    turn = {"id": "D1:1", "speaker": "Jo", "text": "We sailed to Orkney in a storm", "time": "2026-01-01T10:00"}
    (file := tmp_path / "talk.jsonl").write_text(json.dumps(turn))
    ana.ingest(file, user="ana")

    page = ana.memory.browse(offset=1, count=1)
    assert page.counts == {"all": 4, "facts": 2, "past": 1, "documents": 1, "other": 0, "shared": 0, "lent": 0}
    assert [(item.text, item.said) for item in page.items] == [("My dog is called Rex", "My dog is called Rex")]
    assert texts(ana, "yor") == ["I live in York"]
    assert [(item.text, item.is_near) for item in ana.memory.browse("my puppy's name").items[:1]] == [
        ("My dog is called Rex", True)
    ]
    assert texts(ana, "quantum chromodynamics") == []

    (passage,) = ana.memory.browse("a sailing trip", group="documents").items
    assert "file still has it" in ana.memory.forget(passage.id)
    assert "Orkney" not in json.dumps(ana.export())


def test_a_search_puts_what_still_holds_first_and_marks_the_rest(ana):
    said = [
        "my passport is in the blue folder",
        "no, my passport is in the red folder",
        "I put my passport in the safe",
    ]
    for statement in said:
        ana.ask(statement)
    hits = ana.recall("passport")
    assert [(hit.text, hit.outdated) for hit in hits[:1]] == [(said[2], None)]
    assert [hit.outdated for hit in hits[1:]] == ["replaced", "replaced"]
    assert ana.recall("passport", k=1) == hits[:1]
    assert [item.kind for item in ana.memory.browse("passport").items] == ["fact", "past fact", "past fact"]

    ana.ask("my pin is 4471 and my bike is red")
    ana.ask("I changed my pin to 9902")
    assert [hit.outdated for hit in ana.recall("pin")] == [None, "partly replaced"]


def test_a_correction_is_never_read_as_an_order_and_a_retry_changes_nothing(ana, household):
    pin, bike = told(ana, "My pin is 4471"), told(ana, "My bike is red")
    ana.memory.share(bike, "ben")
    key = new_id()
    assert "private until" in ana.memory.correct(bike, "My bike is blue", key=key)
    count = len(household.events())
    ana.memory.correct(bike, "My bike is blue", key=key)
    assert len(household.events()) == count
    assert "blue" in ana.ask("what colour is my bike?").text
    assert texts(resident_of(household, "ben"), group="lent") == []
    with pytest.raises(MaxError, match="still holds"):
        ana.memory.correct(bike, "My bike is green")

    ana.memory.correct(told(ana, "My hat is grey"), "Forget my pin")
    assert pin in [item.id for item in ana.memory.browse(group="facts").items]


def test_unsharing_erases_what_others_were_told(ana, household):
    ben, cy, code = resident_of(household, "ben"), resident_of(household, "cy"), told(ana, "The gate code is 8352")
    assert texts(ben, "gate", group="lent") == []
    ana.memory.share(code)
    (lent,) = ben.memory.browse("gate", group="lent").items
    assert (lent.teller, lent.said, lent.shared_with) == ("ana", None, ())
    assert "8352" in ben.ask("what is the gate code?").text

    ana.memory.unshare(code, "ben")
    assert not re.search(r"\b8352\b", json.dumps(ben.export()))  # a time's microseconds may have those digits
    assert (texts(ben, group="lent"), texts(cy, group="lent")) == ([], ["The gate code is 8352"])
    ana.memory.unshare(code)
    assert texts(cy, group="lent") == texts(ana, group="shared") == []
    for audience in ("ana", "nobody"):
        with pytest.raises(MaxError, match="member"):
            ana.memory.share(code, audience)


def test_forgetting_takes_all_that_the_spoken_request_does_and_says_so_first(ana, household):
    for statement in ("what is my locker code?", "My locker code is 7719", "My locker code is 8352 now"):
        ana.ask(statement)
    code = ana.memory.browse(group="facts").items[0].id
    ana.agenda.set("reminder", "tomorrow at 9am", "try 8352")
    ana.agenda.add_item("to-do", "change 8352")
    ana.memory.share(code, "ben")
    household.ask("what is Ana's locker code?", "ben")
    told(ana, "My bike is red")

    loss = ana.memory.loss(code)
    assert loss.items[0].id == code
    assert sorted(item.kind for item in loss.items) == ["fact", "list item", "past fact", "reminder"]
    assert loss.turns == 3
    ana.memory.forget(code, key=(key := new_id()))
    ana.memory.forget(code, key=key)

    household.restart()
    words = " ".join(event.payload.story() for event in household.events() if event.owner)
    assert not any(word in words for word in ("is 8352", "try 8352", "change 8352", "is 7719", "my locker"))
    assert texts(ana) == ["My bike is red"]


def test_anothers_id_is_answered_as_one_that_never_was(ana, household):
    code, ben = told(ana, "The gate code is 8352"), resident_of(household, "ben")
    ana.memory.share(code)
    ana.agenda.set("timer", "10 minutes")
    timer, count = ana.agenda.plans().entries[0].id, len(household.events())
    acts = (ben.memory.forget, ben.memory.loss, ben.memory.share, ben.memory.unshare, ben.agenda.cancel)
    for act in (*acts, ben.agenda.tick, lambda id: ben.memory.correct(id, "The gate code is 1")):
        answers = set()
        for id in (code, timer, new_id()):
            with pytest.raises(MaxError) as refusal:
                act(id)
            answers.add(str(refusal.value))
        assert len(answers) == 1
    assert len(household.events()) == count
