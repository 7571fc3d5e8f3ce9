"""What is meant but not said: changes, loosely named memories, and names that are also words."""

import pytest

from tests.actors.memory.held import facts


def last_reply(household, *turns):
    return [household.ask(turn) for turn in turns][-1].text


def test_an_implied_change_is_said_with_the_old_fact(household):
    for old, other, new, question, sign in [
        (
            "I take 10mg of ramipril",
            "I now take 5mg of sertraline",
            "my dose went up to 20mg",
            "how much ramipril do I take",
            "20mg",
        ),
        ("I weigh 80kg", "my son is up to 30kg", "I'm down to 76kg", "how much do I weigh", "76kg"),
        ("Jo is pregnant", "Sam had a baby", "Jo had the baby", "is Jo pregnant", "Jo had the baby"),
        ("we have two cats", "we got another sofa", "we got another cat", "how many cats do we have", "another cat"),
    ]:
        assert "Since then" not in last_reply(household, old, other, question)
        assert sign in last_reply(household, new, question)


def test_a_guess_is_forgotten_only_after_a_yes_to_it(household):
    request = "forget what I said about the police"
    assert "arrested" in last_reply(household, "I was arrested in Leeds", "I like tea", request)
    last_reply(household, "no", request, "what do I like", "yes")
    assert len(facts(household)) == 2
    last_reply(household, request, "yes")
    assert [text for _, text in facts(household)] == ["I like tea"]
    assert not any("arrested" in repr(event.payload) for event in household.events())


def test_names_that_are_words(household):
    told = ("May is my sister", "Will is my son", "April is my niece", "Will lives in York", "my will is in the desk")
    last_reply(household, *told, "May's birthday is in June", "the gas bill is 80 pounds", "my trip is in May")
    for question, wanted in [
        ("who is May", "sister"),
        ("who is Will", "son"),
        ("who is April", "niece"),
        ("when is May's birthday", "May's birthday is in June"),
        ("what's on in May", "trip"),
        ("where is my will", "desk"),
        ("where does May live", "don't know"),
        ("who is Bill", "don't know"),
    ]:
        assert wanted in household.ask(question).text, question


@pytest.mark.parametrize("name", ["will", "may"])
def test_a_member_with_such_a_name_can_be_shared_with(household, name):
    household.ask("I like plums", user=name)
    last_reply(household, "the shed code is 6120", f"share that with {name.title()}")
    assert "6120" in household.ask("what is the shed code", user=name).text
    household.ask("share what I like with Ana", user=name)
    assert "plums" in household.ask(f"what does {name.title()} like").text
    household.ask(f"stop sharing the shed code with {name}")
    assert "6120" not in household.ask("what is the shed code", user=name).text


@pytest.mark.parametrize("first", ["Ben and Cleo", "everyone"])
def test_sharing_with_only_one_takes_it_from_the_rest(household, first):
    for name in ("ben", "cleo"):
        household.ask("hello", user=name)
    last_reply(household, "the gate code is 5519", f"share that with {first}", "only Ben should have the gate code")
    told = ["5519" in household.ask("what is the gate code", user=name).text for name in ("ben", "cleo")]
    assert told == [True, False]


def test_the_means_mine_once_i_have_told_of_one(household):
    for told, news, question, sign in [
        ("I have a goldfish called Bubbles", "the goldfish died", "what pets do I have", "died"),
        ("my laptop is a Dell", "the laptop's broken", "what laptop do I have", "broken"),
        ("I own a boat", "the boat has been sold", "do I own a boat", "No."),
        ("I drive a Polo", "the car got stolen", "what car do I drive", "stolen"),
    ]:
        assert sign in last_reply(household, told, news, question)
    assert "replaces" in last_reply(household, "the car is a Golf now")
    assert "Golf" not in last_reply(household, "the car's been sold", "what car do I drive")


def test_the_is_not_mine_on_a_guess(household):
    last_reply(household, "my sister has a hamster", "my bike keys are in the bowl", "I have a black cat")
    for news in ("the hamster died", "the bike broke", "the white cat died", "the Titanic sank"):
        assert household.ask(news).intent == "unclear"
    last_reply(household, "I have a shop", "I have a van", "I have a boat", "Jo has a boat")
    for news in ("the shop sold out", "the van is being sold", "the van will be sold", "the boat has been sold"):
        assert "replaces" not in last_reply(household, news)


def test_an_exclamation_is_no_part_of_what_is_told_or_asked(household):
    last_reply(
        household,
        "perfect, the train is cancelled",
        "wonderful, the boiler has died, just what I needed",
        "shoot the bus is late",
        "Brilliant. The oven is broken.",
        "perfect pitch is rare",
    )
    assert sorted(text.lower() for _, text in facts(household)) == [
        "perfect pitch is rare",
        "the boiler has died",
        "the bus is late",
        "the oven is broken",
        "the train is cancelled",
    ]
    assert "perfect" not in last_reply(household, "perfect, add milk to the shopping list")
    assert "12" in last_reply(household, "brilliant, what's 3 times 4")
    assert household.ask("shoot the video").kind == "refusal"
