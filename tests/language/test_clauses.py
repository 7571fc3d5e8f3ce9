from datetime import UTC, datetime

import pytest

from max3.events.memory import FactLearned
from max3.language.clauses.asking import core
from max3.language.clauses.follow_ups import completions
from max3.language.clauses.mending import mended, repair_in
from max3.language.clauses.questions import Query, query
from max3.language.clauses.referents import Referents
from max3.language.clauses.requests import consent, cues, requests
from max3.language.clauses.statements import claims
from max3.language.clauses.tokens import tokens, written
from max3.language.clauses.voice import formerly, turned

NOW = datetime(2027, 3, 1, 9, tzinfo=UTC)  # a Monday


def facts(text: str) -> list[FactLearned]:
    return [claim.fact for claim in claims(text, NOW, Referents())]


def asked(text: str) -> Query:
    return query(core(text, Referents()), NOW)


def is_member(words: tuple[str, ...]) -> bool:
    return words in (("ben",), ("cleo",))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("oh and the spare key is under the mat, by the way", ["the spare key | is under | the mat"]),
        ("parked on level 4", ["I | parked on | level 4"]),
        ("there's a torch in the shed", ["a torch | is in | the shed"]),
        ("my mums car is red", ["my mum's car | is | red"]),
        ("Declan is my ex", ["my ex | is | Declan"]),
        ("Max is my dog", ["my dog | is | Max"]),
        ("my dog's name is Bo", ["my dog | is called | Bo"]),
        ("I have a dog called Bo", ["I | have | a dog", "my dog | is called | Bo"]),
        ("my sister lives in Hull and works at Acme", ["my sister | lives in | Hull", "my sister | works at | Acme"]),
        ("I'm allergic to latex and kiwi", ["I | am allergic to | latex", "I | am allergic to | kiwi"]),
        ("I like fish and chips", ["I | like | fish and chips"]),
        ("I changed my pin to 1234", ["my pin | is | 1234"]),
        ("my pin is 1234, no wait, 1243", ["my pin | is | 1243"]),
        ("my daughter is called April", ["my daughter | is called | April"]),
        ("I wish I had a boat", []),
    ],
)
def test_a_statement_becomes_facts(text, expected):
    assert [f"{fact.subject} | {fact.relation} | {fact.object}" for fact in facts(text)] == expected


@pytest.mark.parametrize(
    ("text", "field", "expected"),
    [
        ("I live in Hull", "slot", "home"),
        ("my address is 4 Elm Road", "slot", "home"),
        ("I'm a nurse", "slot", "job"),
        ("I drive a Fiesta", "slot", "car"),
        ("I drive the children to school", "slot", ""),
        ("my son is 7", "slot", "age"),
        ("I put the key in the jar", "about", "the key"),
        ("I hate olives", "negated", True),
        ("I used to live in Leeds", "is_past", True),
        ("I think the code is 4417", "confidence", 0.4),
        ("my exam is tomorrow", "time", "on Tuesday 2 March 2027"),
        ("the bins go out on Tuesday", "time", "on Tuesday"),
    ],
)
def test_a_fact_knows_what_it_gives(text, field, expected):
    (fact,) = facts(text)
    assert getattr(fact, field) == expected


@pytest.mark.parametrize(
    ("text", "wants", "subject", "verb"),
    [
        ("can you remind me where my keys are", "where", "my keys", ""),
        ("where did I say the torch is", "where", "the torch", ""),
        ("which instrument does Jo play?", "what", "Jo", "play"),
        ("who fixed the boiler", "who", "", "fixed"),
        ("when does the car lease end", "when", "the car lease", "end"),
        ("what's my chess rating", "what", "my chess rating", ""),
        ("what's my husband frightened of", "what", "my husband", "frightened"),
        ("what is my dog called", "name", "my dog", ""),
        ("what's Jo's age", "age", "Jo", ""),
        ("is my uncle Bob working", "whether", "Bob", "working"),
        ("how long until my exam", "interval", "my exam", ""),
    ],
)
def test_a_question_says_what_it_wants_and_of_whom(text, wants, subject, verb):
    found = asked(text)
    assert (found.wants, written(found.subject), found.verb) == (wants, subject, verb)


@pytest.mark.parametrize(
    ("told", "text", "expected"),
    [
        ("my sister is a vet", "where does she live", "where does my sister live"),
        ("my sister is a vet", "where does he live", "where does he live"),
        ("my sister is a vet", "what is her number", "what is my sister's number"),
        ("I bought a kayak", "where is it", "where is my kayak"),
    ],
)
def test_a_pronoun_means_what_was_last_talked_of(told, text, expected):
    referents = Referents()
    claims(told, NOW, referents)
    assert written(core(text, Referents(referents.saved()))) == expected


@pytest.mark.parametrize(
    ("last", "text", "expected"),
    [
        ("where is my key", "and my passport?", "where is my passport"),
        ("when is my birthday", "what about my mum's?", "when is my mum's birthday"),
        ("where do I live", "and before that?", "where did I live before"),
        ("where is my exam", "when?", "when is my exam"),
    ],
)
def test_a_follow_up_is_completed_from_the_last_question(last, text, expected):
    assert written(completions(text, core(text, Referents()), tokens(last), NOW)[0]) == expected


@pytest.mark.parametrize(
    ("told", "text", "expected"),
    [
        ("my locker is number 12", "no wait, 21", "my locker is number 21"),
        ("the key is in the jar", "sorry, under the mat", "the key is under the mat"),
        ("my vet is Dr Abara", "not Abara, Amara", "my vet is Dr Amara"),
        ("my exam is tomorrow at 3pm", "make that 4pm", "my exam is on Tuesday 2 March 2027 at 16:00"),
    ],
)
def test_a_correction_takes_the_place_of_what_it_corrects(told, text, expected):
    value, _ = repair_in(tokens(text))
    assert mended(facts(told)[0], value, NOW) == expected


@pytest.mark.parametrize(
    ("text", "intent"),
    [("please forget my pin", "forget"), ("share my pin with Ben", "share"), ("undo that", "undo")],
)
def test_a_request_about_memory_is_read(text, intent):
    assert next(requests(text, is_member)).intent == intent


@pytest.mark.parametrize(
    ("text", "audience"),
    [
        ("share that with Ben and Cleo", "Ben and Cleo"),
        ("share that with Ben, no wait, with Cleo", "Cleo"),
        ("share that with Ben but not Cleo", "Ben"),
        ("share that with everyone except Ben", "everyone except Ben"),
    ],
)
def test_only_those_who_are_meant_are_the_audience(text, audience):
    assert written(cues(text, is_member).audience) == audience


@pytest.mark.parametrize(("text", "expected"), [("yes please", True), ("no, leave it", False), ("yes but why", None)])
def test_consent_must_be_plain(text, expected):
    assert consent(text) is expected


def test_words_are_said_back_to_their_speaker():
    assert turned("I am at my desk in the US") == "you are at your desk in the US"
    assert [formerly(said) for said in ("now lives in", "is", "moved to")] == ["used to live in", "was", "moved to"]


@pytest.mark.parametrize(
    "text",
    [
        "I like tea and my dog is old " * 345,
        "so " * 3333 + "hi",
        "," * 3000 + "a",
        "a" + "'s" * 4000,
        "x of the " * 1100,
    ],
    ids=["run-on", "openers", "commas", "clitics", "owners"],
)
def test_a_huge_utterance_is_kept_whole_and_can_be_asked(text):
    assert [fact.object for fact in facts(text)] == [text.strip()]
    assert asked(text).wants == "what"
