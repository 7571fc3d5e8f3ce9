import math

import pytest

from max3.actors.learner.syllabus import read_syllabus
from max3.actors.machine.quiet import rest_until
from max3.events.fetching import LookupAsked
from max3.storage.log.reader import LogReader
from tests.stand_ins.made_up import ITEMS, LABELS


@pytest.fixture
def new_zembla(monkeypatch):
    """A name of one word in a household's file is taken for its own thing, and is never linked."""
    monkeypatch.setitem(ITEMS, "Q900007", ("New Zembla", *ITEMS["Q900007"][1:]))
    monkeypatch.setitem(LABELS, "Q900020", "Port Onhava")


def study(home, time, minutes=5):
    time.advance(minutes=minutes)
    home.followers["orchestrator"].catch_up().idle()
    home.work_off()
    home.call("knowledge", "take_in")
    return [event.payload.steps[0].term for event in home.logged(LookupAsked)]


def test_the_worlds_gaps_are_fetched_by_priority_within_the_budget(make, time):
    home = make(daily_budget=2).enable("wikipedia", "open-meteo")
    home.learn("notes", "Aldwick,twinned with,Brell", "Corvo Keep,overlooks,Aldwick", "Ana,visits,Dunmere")
    home.ask("who is Orla Venn?")
    home.ask("what is Dunmere?")
    gaps = [subject for subject in home.subjects(user="guest") if subject != "Ana"]
    rest_until(home.home, math.inf)
    assert study(home, time) == []
    rest_until(home.home, 0)
    assert study(home, time) == study(home, time) == gaps[:2]
    assert study(home, time, 24 * 60) == study(home, time, 24 * 60) == gaps


def test_a_fetched_fact_closes_its_gap_and_teaches_the_learner(make, time, new_zembla):
    home = make().enable("wikidata")
    home.learn("notes", "New Zembla,exports,herring")
    assert home.subjects() == ["New Zembla"]
    assert (
        study(home, time) == study(home, time) == ["New Zembla"]
    )  # and not Port Onhava, which only the lookup brought in
    assert home.subjects() == []
    answer = home.ask("what is the capital of New Zembla?")
    assert ("Port Onhava" in answer.text, answer.sources[0].source) == (True, "Wikidata")
    log = LogReader(home.home)
    assert any(relation == "capital" for _, relation, _ in read_syllabus(log, log.position()).triples())


def test_a_fetched_fact_corroborates(make):
    home = make().enable("open-library")
    home.learn("notes", "The Salt Orchard,author,Maren Tolliver,0.6")
    before = home.ask("who wrote The Salt Orchard?")
    home.ask("look it up")
    home.call("knowledge", "take_in")
    after = home.ask("who wrote The Salt Orchard?")
    assert {source.source for source in after.sources} == {"notes.csv", "Open Library"}
    assert after.confidence > before.confidence


def test_a_fetched_fact_conflicts(make, time, new_zembla):
    home = make().enable("wikidata")
    home.learn("notes", "New Zembla,capital,Kobaltana,0.6")
    study(home, time)
    (conflict,) = home.gaps("conflict")
    assert ("Kobaltana" in conflict.reason, "Wikidata has Port Onhava" in conflict.reason) == (True, True)
    assert "Port Onhava" in home.ask("what is the capital of New Zembla?").text


@pytest.mark.parametrize(("relation", "value"), [("capital", "Onhava"), ("population", "64000")])
def test_a_fetched_label_or_number_corroborates(make, monkeypatch, relation, value):
    monkeypatch.setitem(ITEMS, "Q900007", ("New Zembla", *ITEMS["Q900007"][1:]))
    home = make().enable("wikidata")
    home.learn("notes", f"New Zembla,{relation},{value},0.6")
    home.ask("search online for New Zembla")
    home.call("knowledge", "take_in")
    answer = home.ask(f"what is the {relation} of New Zembla?")
    assert {source.source for source in answer.sources} == {"notes.csv", "Wikidata"}
    assert answer.confidence > 0.9
    assert not home.gaps("conflict")
