"""Questions to the real WordNet and GeoNames."""

from datetime import timedelta
from itertools import count

import pytest

from tests.household import NOON

visitors = count()


@pytest.fixture
def ask(starter):
    """As a new member each time, so that no test follows up on another."""
    user = f"visitor{next(visitors)}"
    return lambda text, **fields: starter.ask(text, user, **fields)


def assert_says(answer, *parts, kind="answer"):
    assert answer.kind == kind, answer.text
    for part in parts:
        assert part in answer.text


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What is the capital of Mongolia?", "The capital of Mongolia is Ulan Bator."),
        ("um, hey Max, whats the capital of ghana please", "Accra"),
        ("ghana's capital", "Accra"),
        ("could you tell me what the capital of Latvia is", "Riga"),
        ("capital of côte d'ivoire", "Yamoussoukro"),
        ("capital of the U.S.", "Washington"),
        ("capital of Vermont", "Montpelier"),
        ("which currency should I bring on my trip to Norway", "Norwegian Krone"),
        ("what do the Finns speak", "Finnish"),
        ("what do russian people speak", "Russian"),
        ("what language do the irish speak", "Irish"),
        ("who are Bolivia's neighbours", "Paraguay"),
        ("what borders Iceland", "no land borders"),
        ("how many people live in Reykjavik", "Reykjavík has a population of"),
        ("what time zone is Perth in", "Australia/Perth"),
        ("what's the dialling code for Italy", "+39"),
        ("where is Bombay", "Mumbai is in India"),
        ("what country is München in", "Germany"),
        ("what do you call someone from Finland", "Finn"),
        ("capitals of Mali and Chad", "Bamako"),
        ("what countries are part of the UK", "Scotland"),
        ("which countries use the yen", "Japan"),
        ("what is Quito the capital of", "Ecuador"),
        ("where is Portuguese spoken", "Mozambique"),
        ("how many countries border Austria", "8 countries"),
        ("how many continents are there", "7 continents"),
        ("which is bigger, Chad or Togo", "By area, Chad is larger"),
        ("which has fewer people, Cairo or Oslo", "Oslo is smaller"),
        ("the most populous country in Africa", "Nigeria"),
        ("second largest city in Spain", "Barcelona"),
        ("what is the largest country that borders Nepal", "of those is China"),
        ("what is the longest river in the world", "Nile"),
        ("what does laconic mean", "brief"),
        ("what is a whale", "Whale: any of the larger cetacean"),
        ("what's an otter", "Otter: freshwater"),
        ("what are geese", "Goose: web-footed"),
        ("what is a turkey", "bird"),
        ("what is Turkey", "Ankara"),
        ("what is the liver", "organ"),
        ("who was Galileo", "astronomer"),
        ("who was Washington", "George Washington"),
        ("who was Gandhi", "I also know of Indira Gandhi"),
        ("when was Mozart born", "1756"),
        ("what does NATO stand for", "North Atlantic Treaty Organization"),
        ("opposite of buy", "The opposite of buy is sell."),
        ("what is the yen", "Japan"),
        ("which countries use the pound", "Egypt, the United Kingdom"),
        ("most populous city in India", "Mumbai"),
        ("my homework asks for the capital of Egypt", "Cairo"),
        ("waht is teh capital of Scotland pls", "Edinburgh"),
        ("what is the official language of Peru", "not which are official"),
        ("what is the highest mountain", "Everest"),
        ("another word for couch", "sofa"),
        ("the opposite of brave", "cowardly"),
        ("what are the parts of a flower", "stamen"),
        ("what kind of animal is a badger", "mammal"),
    ],
)
def test_lookups(ask, question, expected):
    answer = ask(question)
    assert_says(answer, expected)
    assert {citation.source for citation in answer.sources} & {"GeoNames", "WordNet"}


@pytest.mark.parametrize(
    ("question", "links"),
    [
        ("the capital of the country that Lyon is in", ["Lyon is in France.", "The capital of France is Paris."]),
        ("population of the capital of Peru", ["The capital of Peru is Lima.", "Lima has a population"]),
        ("what money do they use in Wales", ["Wales is in the United Kingdom.", "British Pound"]),
        ("which continent is Kyoto in", ["Kyoto is in Japan.", "Japan is in Asia."]),
        ("what is the population of the largest city in Kenya", ["largest city in Kenya is Nairobi", "population of"]),
        ("capital of the country where the Thames ends", ["United Kingdom", "London", "I don't know where it ends"]),
    ],
)
def test_a_chain_names_its_links(ask, question, links):
    assert_says(ask(question), *links)


def test_where_a_river_ends_is_not_guessed(ask):
    assert_says(ask("where does the Mississippi end"), "in the United States", "only where it lies", kind="unknown")
    assert_says(ask("what is the capital of the country where the Nile ends"), "Egypt", "Sudan", kind="unknown")


@pytest.mark.parametrize(
    ("claim", "opening"),
    [
        ("is Bern the capital of Switzerland", "Yes."),
        ("is it true that Zurich is the capital of Switzerland", "No. The capital of Switzerland is Bern."),
        ("does Chile border Peru", "Yes."),
        ("does Chile border Brazil", "No."),
        ("do they use the euro in Denmark", "No."),
        ("is Kyoto in Asia", "Yes."),
        ("is Kyoto in China", "No."),
        ("is Atlanta in Georgia", "Yes."),
        ("is Paris in Texas", "Not the best-known one. Paris is in France. But there is another Paris in Texas."),
        ("is Vladivostok in Asia", "I can't be sure. Vladivostok is in Russia. Russia is in Europe. Russia lies"),
        ("does the US use the dollar", "Yes."),
        ("Bern is the capital of Switzerland right", "Yes."),
        ("isn't Bern the capital of Switzerland", "Yes."),
        ("is hot the opposite of cold", "Yes."),
        ("is run a verb", "Yes."),
        ("is a human an animal", "Yes. A human is"),
        ("is Lima a country", "No."),
        ("is Mali larger than Togo", "Yes."),
        ("is a poodle a dog", "Yes."),
        ("are sea lions mammals", "Yes."),
        ("is a whale a fish", "No. A whale is"),
        ("is a car an animal", "No."),
        ("is a hamster a pet", "Not that I know of."),
    ],
)
def test_claims(ask, claim, opening):
    assert ask(claim).text.startswith(opening)


@pytest.mark.parametrize(
    "question",
    [
        "what is the capital of Narnia",
        "what was the capital of Brazil",
        "what was the currency of Spain before the euro",
        "what is the population of Chile in 2005",
        "population of Florida",
        "who is the president of Peru",
        "what is the best beach in Spain",
        "which states border Ohio",
        "what's the weather today",
        "what is the most spoken language",
        "what's new",
        "tell me a joke",
        "what does it mean",
        "what does glorptastic mean",
        "what's my capital",
    ],
)
def test_it_says_when_it_does_not_know(ask, question):
    answer = ask(question)
    assert (answer.kind, answer.sources) == ("unknown", ())


def test_a_common_word_alone_is_not_a_question(ask):
    assert ask("stock").kind == "unknown"
    assert_says(ask("laconic?"), "brief")


def test_an_ambiguous_name_takes_the_prominent_reading_and_names_it(ask):
    assert_says(ask("population of Paris"), "Paris (France)")
    assert_says(ask("population of Paris, Texas"), "Paris (Texas)")
    assert_says(ask("capital of Georgia"), "Georgia (the country)", "Tbilisi")
    assert_says(ask("capital of the state of Georgia"), "Atlanta")
    assert_says(ask("which country is Cambridge in"), "United Kingdom", "More than one place")


def test_small_misspellings_are_corrected_openly(ask):
    assert_says(ask("captial of Portugul"), "Lisbon", "“portugul” to mean Portugal")
    assert_says(ask("what does laconnic mean"), "brief", "to mean laconic")


def test_follow_ups(ask):
    ask("what is the capital of Sweden")
    assert_says(ask("and Poland?"), "Warsaw")
    assert_says(ask("what money do they use there"), "Zloty")
    assert ask("thanks").kind == "ack"
    assert_says(ask("no sorry, I meant Czechia"), "Koruna")
    assert_says(ask("and its population?"), "Czechia has a population")
    assert_says(ask("what about the biggest city there"), "Prague")
    assert_says(ask("how many countries are there"), "Indonesia")


@pytest.mark.parametrize(
    ("first", "then", "expected"),
    [
        ("biggest city in Japan", "and the second?", "Yokohama"),
        ("capital of Georgia", "no, the state", "Atlanta"),
        ("population of Paris", "no I meant the one in Texas", "Paris (Texas)"),
        ("what does brave mean", "what's the opposite", "cowardly"),
        ("what countries border Germany", "how many is that", "9 countries"),
        ("what countries border Germany", "which one is the biggest", "of those is France"),
        ("who was Darwin", "when was he born", "1809"),
    ],
)
def test_follow_ups_that_change_the_question(ask, first, then, expected):
    ask(first)
    assert_says(ask(then), expected)


def test_a_definition_leaves_out_the_insults(ask):
    assert "woman" not in ask("what is a dog").text


def test_a_follow_up_needs_a_recent_topic_of_ones_own(ask, starter):
    ask("what is the capital of Sweden")
    assert starter.ask("what is its population", "someone else").kind == "question"
    assert ask("what is its population", at=NOON + timedelta(hours=1)).kind == "question"


def test_how_do_you_know_gives_the_chain(ask, starter):
    assert ask("how do you know that?").kind == "unknown"
    answer = ask("what currency is used in Lyon")
    why = ask("how do you know that?")
    assert_says(why, "Lyon is in France (from GeoNames", "The currency of France is the Euro (EUR) (from GeoNames)")
    assert why.sources == answer.sources
    assert {citation.event_id for citation in why.sources} <= {event.id for event in starter.events()}


def test_a_member_cannot_talk_the_world_into_changing(ask):
    assert_says(ask("the capital of Spain is Seville"), "Madrid", kind="ack")
    assert ask("what is the capital of Spain").text == "The capital of Spain is Madrid."


def test_the_households_own_names_come_first(ask):
    ask("Florence is staying in Leeds")
    assert ask("where is Florence").text.startswith("Florence is staying in Leeds")
