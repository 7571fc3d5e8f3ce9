"""Asking MAX what it is curious about, and answering it."""

import pytest

from max3.actors.curiosity.hearing import intent_of, told
from max3.actors.curiosity.wording import wh_question

CURIOUS = "what are you curious about?"


@pytest.mark.parametrize(
    "words",
    [
        "Hey Max, what are you most curious about these days?",
        "what don't you know",
        "anything you want to ask me?",
        "is there anything you'd like to know?",
        "what would you like to learn",
        "do you have any questions for me",
        "tell me what you're wondering about",
        "are you curious about anything?",
        "what are the gaps in your knowledge",
        "go on, ask me a question",
        "what can I teach you?",
        "what do you wish you knew",
    ],
)
def test_there_are_many_ways_to_ask(words):
    assert intent_of(words) == "curious"


@pytest.mark.parametrize(
    "words",
    ["what does curious mean", "I'm curious about Peru", "ask me to call mum at six", "what do you know about me"],
)
def test_other_uses_of_those_words_are_left_alone(words):
    assert intent_of(words) is None


@pytest.mark.parametrize(
    ("question", "words", "statement"),
    [
        ("what's the capital of Zembla", "it's Onhava", "the capital of Zembla is Onhava"),
        ("what's the capital of Zembla", "Onhava, I think", "I think the capital of Zembla is Onhava"),
        ("what does flurbish mean", "it means very tired", "flurbish means very tired"),
        ("who is Quillon Marsh", "he's a poet", "Quillon Marsh is a poet"),
        ("where does my sister live", "she's in Lisbon", "my sister lives in Lisbon"),
        ("who wrote Dune", "Frank Herbert did", "Frank Herbert wrote Dune"),
        ("who wrote Dune", "it was written by Frank Herbert", "Frank Herbert wrote Dune"),
        ("how old is my dad", "71", "my dad is 71 years old"),
        ("how many moons does Mars have", "two", "Mars has two moons"),
        ("when did the Titanic sink", "1912", "the Titanic sank in 1912"),
        ("when is Jo's birthday", "3 May", "Jo's birthday is on 3 May"),
        ("what time does the pool open", "7am", "the pool opens at 7am"),
        ("what does Jo put in her tea", "honey", "Jo puts honey in her tea"),
        ("what is Acme based in", "Osaka", "Acme is based in Osaka"),
        ("where is Acme based", "Osaka", "Acme is based in Osaka"),
        ("where does Jo work", "Globex", "Jo works at Globex"),
        ("where does Jo work", "Lisbon", "Jo works in Lisbon"),
        ("where is the key to the shed", "under the mat", "the key to the shed is under the mat"),
        ("what is the tallest building in Onhava", "the Spire", "the tallest building in Onhava is the Spire"),
        ("is a zorblat edible", "yes it is", "a zorblat is edible"),
        ("does Jo like olives", "nope", "Jo does not like olives"),
        ("is it true that Acme makes anvils", "no, not any more", "Acme does not make anvils"),
        ("is it true that Acme is based in Osaka", "that's right", "Acme is based in Osaka"),
        ("where does my sister live", "she's a nurse", None),
        ("where does my sister live", "it's raining", None),
        ("where does my sister live", "Lisbon?", None),
        ("how old is my dad", "purple", None),
        ("does Jo like olives", "Lisbon", None),
    ],
)
def test_a_short_answer_becomes_a_statement(question, words, statement):
    found = told(question, words, is_sentence=False, may_lack=False)
    assert (found and found.statement) == statement


@pytest.mark.parametrize(
    ("relation", "question"),
    [
        ("population", "what is the population of Acme"),
        ("melting point", "what is the melting point of Acme"),
        ("located in", "where is Acme located"),
        ("lives in", "where does Acme live"),
        ("born in", "where was Acme born"),
        ("interested in", "what is Acme interested in"),
        ("works at", "where does Acme work"),
        ("has", "what does Acme have"),
        ("kind of", "what is Acme a kind of"),
    ],
)
def test_any_relation_can_be_asked_for(relation, question):
    assert wh_question("Acme", relation) == question


def test_it_names_the_top_gaps_and_asks_the_first(home):
    assert home.ask(CURIOUS).text.startswith("Nothing just now.")
    for question in ("what does flurbish mean", "where did I park", "where did I park?", "what's the weather"):
        home.ask(question)
    reply = home.ask(CURIOUS)
    assert reply.kind == "question"
    assert reply.text == (
        "I'm curious about “where did I park” and the word “flurbish”. "
        "You asked me this, and I didn't know. Where did you park?"
    )


@pytest.mark.parametrize(
    ("question", "words", "answer"),
    [
        ("where does my sister live?", "Lisbon", "Your sister lives in Lisbon."),
        ("what does bolo rei mean?", "it's a kind of cake", "Bolo rei is a kind of cake."),
        ("who wrote Dune?", "Frank Herbert wrote Dune", "Frank Herbert wrote Dune."),
        ("how do I reset the boiler", "hold the red button", "The way to reset the boiler is hold the red button."),
    ],
)
def test_an_answer_closes_the_gap_and_is_given_back_with_its_source(home, question, words, answer):
    home.ask(question)
    home.ask(CURIOUS)
    assert home.ask(words).text == "Thank you. I'll remember that."
    home.restart()
    assert not home.gaps()
    reply = home.ask(question)
    assert (reply.text, reply.sources[0].source) == (answer, "you")
    assert home.ask(question, user="ben").kind == "unknown"


@pytest.mark.parametrize(
    ("words", "intent"),
    [("what time is it", "clock"), ("I parked on level 3", "statement"), ("my sister is a nurse", "statement")],
)
def test_an_unrelated_turn_is_handled_as_usual_and_ends_the_question(home, words, intent):
    home.ask("where does my sister live")
    home.ask(CURIOUS)
    assert home.ask(words).intent == intent
    assert home.ask("Lisbon").kind == "unknown"
    assert "where does my sister live" in home.subjects()


def test_a_gap_that_is_passed_over_stays_open_but_is_not_put_again_until_it_is_asked_again(home):
    for question in ("who wrote Kim", "who wrote Emma", "who wrote Dune"):
        home.ask(question)
    assert home.ask(CURIOUS).text.endswith("Who wrote Dune?")
    assert home.ask("I don't know").text == "All right, I'll leave that one."
    assert home.ask(CURIOUS).text.endswith("Who wrote Emma?")
    assert home.ask("ask me another").text.endswith("Who wrote Kim?")
    home.ask("skip")
    assert (len(home.gaps()), home.held()) == (3, [])
    assert home.ask(CURIOUS).text == "Nothing that I need to ask you just now."
    home.ask("who wrote Emma")
    assert home.ask(CURIOUS).text.endswith("Who wrote Emma?")


def test_undoing_an_answer_opens_the_gap_again(home):
    home.ask("who wrote Dune")
    home.ask(CURIOUS)
    home.ask("Asimov")
    home.ask("undo that")
    assert home.subjects() == ["who wrote Dune"]
    assert not [event for event in home.events() if event.payload.type.startswith("curiosity")]


@pytest.mark.parametrize(("target", "words", "proved"), [("rockets", "yes", 1), ("rockets", "no", 0), (None, "no", 0)])
def test_a_person_settles_a_conjecture_for_themselves_alone(firms, target, words, proved):
    firms.conjecture("Acme", "exports", target)
    assert "only a guess" in firms.ask(CURIOUS).text
    firms.ask(words)
    own, others = (firms.report(user) for user in ("ana", "ben"))
    assert (own.gaps, own.conjectures.open, own.conjectures.hit_rate) == ([], 0, proved)
    assert (len(others.gaps), others.conjectures.open, others.conjectures.hit_rate) == (1, 1, None)


def test_a_statement_closes_a_gap_of_the_worlds_without_being_asked(home):
    home.learn("atlas", "Zembla,capital,Onhava")
    home.learn("almanac", "Zembla,capital,Kobaltana")
    home.ask("the capital of Zembla is Onhava")
    assert not home.gaps("conflict")
    assert home.gaps("conflict", user="ben")


def test_a_request_for_a_guess_goes_to_the_learner_and_closes_nothing(firms):
    firms.ask("who founded Acme?")
    assert firms.ask("take a guess").intent == "guess"
    assert (firms.subjects(), firms.held()) == (["who founded Acme"], [])


def test_a_place_that_the_world_knows_is_still_taken_as_the_answer(starter):
    starter.ask("where does my godmother live?", user="curious")
    starter.ask("where does my godmother live?", user="curious")
    assert starter.ask(CURIOUS, user="curious").text.endswith("Where does your godmother live?")
    assert starter.ask("Lisbon", user="curious").intent == "curiosity.answer"
    assert starter.ask("where does my godmother live?", user="curious").text == "Your godmother lives in Lisbon."


@pytest.fixture
def asking(home):
    home.conjecture("Ada Tanaka", "speaks", "Italian")
    assert home.ask(CURIOUS).text.endswith("Is it true that Ada Tanaka speaks Italian?")
    return home


@pytest.mark.parametrize("words", ["no, he speaks German", "no he speaks German", "no, I think she speaks German"])
def test_a_no_that_goes_on_keeps_the_rest_and_closes_the_gap(asking, words):
    assert asking.ask(words).intent == "curiosity.answer"
    assert (asking.gaps(), asking.report().conjectures.refuted) == ([], 1)
    assert "Ada Tanaka speaks German" in asking.ask("what does Ada Tanaka speak?").text


@pytest.mark.parametrize(
    "words", ["probably", "I think so", "I think he speaks Italian", "probably not", "I don't think so"]
)
def test_a_doubtful_yes_or_no_is_kept_as_doubtful_and_settles_nothing(asking, words):
    assert asking.ask(words).intent == "curiosity.answer"
    assert (asking.gaps(), asking.report().conjectures.hit_rate) == ([], None)
    assert "You weren't sure." in asking.ask("does Ada Tanaka speak Italian?").text


@pytest.mark.parametrize("target", ["Italian", None])
@pytest.mark.parametrize(
    "words", ["maybe", "that makes no sense", "silly question", "stop asking", "what a daft question, it's a city"]
)
def test_a_question_that_is_waved_off_is_declined(home, words, target):
    home.conjecture("Oslo", "speaks", target)
    home.ask(CURIOUS)
    assert home.ask(words).text == "All right, I'll leave that one."
    assert (home.held(), home.subjects()) == ([], ["Oslo"])
    assert home.ask(CURIOUS).text == "Nothing that I need to ask you just now."


@pytest.mark.parametrize("words", ["nothing, it's a city", "nothing", "probably", "I think so"])
@pytest.mark.parametrize("is_a_conjecture", [True, False])
def test_what_gives_no_value_declines_a_question_that_wants_one(home, words, is_a_conjecture):
    if is_a_conjecture and words == "nothing":  # that refutes it
        words = "nobody, it's a city"
    home.conjecture("Oslo", "speaks") if is_a_conjecture else home.ask("what does Oslo speak?")
    home.ask(CURIOUS)
    assert (home.ask(words).text, home.held()) == ("All right, I'll leave that one.", [])
