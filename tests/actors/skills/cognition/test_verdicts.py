"""Verdicts on claims about the starter knowledge. The claims are model-written."""

import pytest

from max3.events.envelope import new_id
from tests.interfaces.local import resident_of


@pytest.fixture(scope="module")
def judge(starter):
    return resident_of(starter, "guest").cognition.judge


SUPPORTED = [
    "Canberra is the capital of Australia",
    "Sydney isn't the capital of Australia",
    "The capital of Canada is Ottawa, not Toronto",
    "the US uses the American dollar",
    "France borders Spain, Italy and Germany",
    "France borders Spain but not Poland",
    "Trinidad and Tobago is in North America",
    "is Thailand an Asian country",
    "Lyon is in France and has about 500,000 people",
    "Japan has a population between 100 and 150 million",
    "Spain is the only country that borders Portugal",
    "Australia is a continent",
    "Brazil speaks Portuguese",
    "Spanish is spoken in Brazil",
    "Canada speaks English and French",
    "a petal is part of a flower",
    "right is the opposite of left",
    "big means the same as large",
]
REFUTED = [
    "France is the capital of Paris",
    "it is not true that Bern is the capital of Switzerland",
    "Japanese is spoken in Peru",
    "Mali is in Asia",
    "France only borders Spain",
    "The population of China is 1.4 million",
    "Spain has more people than Japan",
    "Lyon is the largest city in France",
    "a dolphin is a fish",
    "a mammal is a kind of dog",
    "a coffin is a tent",
    "a wheel is part of a flower",
    "happy is the opposite of glad",
    "savage means the same as thicket",
]
PARTLY = [
    "Paris is the capital of France and is in Asia",
    "France doesn't border Poland or Spain",
    "2 + 2 = 4 and Paris is in Spain",
    "London is in Canada",
    "Turkey is in Europe",
    "the main language of Brazil is Spanish",
    "Brazil speaks Spanish",
    "Brazil is a Spanish speaking country",
    "France has 72 million people",
    "Cape Town is the capital of South Africa",
    "France borders Brazil",
    "Spain borders the UK",
]
UNCERTAIN = [
    "Bonn was the capital of Germany",
    "Berlin was the capital of Germany",
    "France is north of Spain",
    "Paris is the other capital of France",
    "Paris is no longer the capital of France",
    "everyone in Brazil speaks Spanish",
    "Mandarin is not spoken in China",
    "India has more people than China",
    "China has more people than India",
    "India is the most populous country",
    "India has over 1.4 billion people",
    "a tomato is not a fruit",
    "a bicycle is not a machine",
    "a human has a tail",
    "snow is not white",
    "Macao is not the capital of Macao",
]


@pytest.mark.parametrize(
    ("verdict", "claims"),
    [("supports", SUPPORTED), ("refutes", REFUTED), ("partial", PARTLY), ("uncertain", UNCERTAIN)],
)
def test_a_claim_gets_the_verdict_that_the_sources_allow(judge, verdict, claims):
    assert {claim: found for claim in claims if (found := judge(claim).verdict) != verdict} == {}


@pytest.mark.parametrize(
    ("claim", "rung", "sources", "missing"),
    [
        ("Paris is the capital of France", "fact", {"GeoNames", "WordNet"}, ""),
        ("Japan uses the yen", "belief", {"GeoNames"}, "second independent source"),
        ("Bonn was the capital of Germany", "hypothesis", set(), "about the past"),
        ("jazz is the best music", "opinion", set(), ""),
        ("17 is prime", "fact", {"arithmetic"}, ""),
    ],
)
def test_a_rung_follows_the_evidence(judge, claim, rung, sources, missing):
    found = judge(claim)
    assert (found.rung, {each.source for each in found.sources}) == (rung, sources)
    assert missing in found.missing[0] if missing else not found.missing


def test_a_refuted_claim_is_no_fact_however_sure_the_refutation(judge):
    found = judge("Lyon is the capital of France")
    assert (found.rung, found.evidence[0][:30]) == ("hypothesis", "The capital of France is Paris")
    assert found.confidence < 0.05


def test_sureness_is_of_the_last_answer_and_leaves_it_the_topic(starter):
    said = ("someone told me Quito is the capital of Peru, is that so?", "how sure are you?", "is that a fact?")
    verdict, sureness, fact = (starter.ask(text, "doubter").text for text in said)
    assert verdict == "No. The capital of Peru is Lima."
    assert "99%" in sureness
    assert fact.startswith("Yes.")
    assert starter.ask("what currency do they use there", "doubter").text.endswith("(PEN).")


def test_a_dictionarys_word_on_a_disease_is_attributed_and_on_a_bird_is_not(starter):
    assert "That's from WordNet, as of" in starter.ask("what is malaria", "guest").text
    assert "WordNet" not in starter.ask("what is a wren", "guest").text


def test_one_town_rules_out_another_as_home_but_not_its_country(starter):
    starter.ask("I live in Leeds", "leodensian")
    openings = [
        starter.ask(f"is it true that I live in {place}", "leodensian").text.split(".")[0]
        for place in ("York", "England", "a flat")
    ]
    assert openings == ["No", "Yes", "I can't be sure"]


def test_the_off_mode_raises_no_objection(starter):
    usual, off = new_id(), new_id()
    resident_of(starter, off).cognition.set_mode("off")
    replies = [starter.ask("The capital of Australia is Sydney", user).text for user in (usual, off)]
    assert ["Canberra" in reply for reply in replies] == [True, False]


@pytest.mark.parametrize(
    ("claim", "said"),
    [
        ("Brazil speaks Spanish", "The main one is Portuguese."),
        ("Spain has more people than Japan", "from GeoNames, and may be out of date"),
        ("Lyon is the largest city in France", "from GeoNames, and may be out of date"),
        ("a horse is a vehicle", "A horse is a kind of equine."),
        ("bleach is a drink", "Bleach is a kind of agent."),
        ("humans are plants", "A human is"),
        ("scissors are plants", "No. Scissors"),
    ],
)
def test_a_verdict_gives_its_grounds_in_the_usual_sense(judge, claim, said):
    assert said in judge(claim).text


def test_nothing_is_volunteered_against_what_may_be_a_persons_or_a_pets_name(starter):
    user = new_id()
    resident_of(starter, user).cognition.set_mode("proactive")
    named = ["Rex is a cat", "Sydney is a dog", "Jordan is in France", "Georgia's in London", "Chad speaks German"]
    false = ["the capital of Morocco is Casablanca", "Peru is in Africa", "Jordan borders France", "whales are fish"]
    assert [said for said in named + false if "you said so" in starter.ask(said, user).text] == false
    assert starter.ask("is it true that Jordan is in Europe", "guest").text.startswith("No.")


def test_am_i_right_asks_for_a_check_and_no_moral_view(starter):
    answer = starter.ask("Am I right that Benin is bordered by Niger?", "guest")
    assert (answer.text.startswith("Yes"), answer.focus.context["verdict"]) == (True, "supports")
