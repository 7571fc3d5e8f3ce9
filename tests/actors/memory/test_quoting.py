"""Questions put to a folder of notes and a transcript. Both, and the expected answers, are model-written."""

import json
from datetime import UTC
from pathlib import Path

import pytest

from tests.household import Household

TURNS = [
    ("Ben", "When is the school play?"),
    ("Ana", "It's on 18 March, in the main hall."),
    ("Ben", "My hamster is called Nibbles, Ana."),
    ("Cleo", "Ben, I live in Truro now."),
    ("Cleo", "Marek likes Priya."),
    ("Cleo", "我的狗叫豆豆。今天下雨。"),
    ("Cleo", "Запасной ключ лежит под ковриком."),
]


@pytest.fixture(scope="module")
def quote(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quoting")
    rows = [{"speaker": speaker, "text": text, "time": "2027-02-01T10:00Z"} for speaker, text in TURNS]
    (folder / "chat.jsonl").write_text("\n".join(map(json.dumps, rows)))
    household = Household(folder / "home")
    household.ingest(Path(__file__).parent / "notes")
    household.ingest(folder / "chat.jsonl")
    household.rest()
    archive, member = household.followers["memory"].catch_up()._archive, household.events()[0].owner
    yield lambda question: archive.quote(member, question, UTC, "ana")
    household.stop()


ANSWERED = """
what's the wifi password | tulip*42*river | Hedgehog
what's our wifi network called | Hedgehog | tulip
where is the stopcock | tumble dryer | Bins
when is bin day | Tuesday | stopcock
what night does the rubbish go out | Tuesday | stopcock
who has our spare key | Okafor | 5582
what's the code for the alarm | 5582 | Okafor
when was the boiler last serviced | 12 October | valve
who serviced the boiler | Dave Moss | valve
where's the boiler | airing cupboard | October
what should the boiler pressure be | 1.5 bar | October
how much do we pay for broadband | £34 | tulip
what's the plumber's number | 900123 | 900456
what's the phone number of my dentist | 496 0001 | 900123
who is our electrician | Adeyemi | Reilly
what's my cat's name | Biscuit | Rex
when was the cat born | 2019 | Rex
how much does the cat eat | 60 g | Rex
how often is the flea treatment | three months | Biscuit
what's the vet's phone number | 496 0777 | Biscuit
how long do I cook the lasagne for | 45 minutes | mince
what temperature does lasagne go in the oven at | 180 | mince
what are the ingredients for lasagne | passata | Bake
how much mince do I need for the lasagne | 500 g | Bake
how many people does the lasagne serve | Serves 6 | Bake
what time is our flight to Lisbon | 10:35 | Avenida
what's the booking reference for the flights | QX7R2M | Avenida
where are we staying in Lisbon | Avenida | TAP
which hotel did we book in lisbon | Avenida | TAP
when does my passport expire | June 2031 | sardines
what did Rui suggest | sardines | 2031
what do I need to pack for Lisbon | adapter | sardines
what is Tom's blood type | A positive | 2031
when is the launch | 9 April | Priya
why was the launch moved | supplier | budget
who is writing the press release | Priya | supplier
what's the marketing budget | 12,000 | Marek
who owns the website | Marek | 12,000
what's my car's registration | YD68 | Larkspur
who is the car insured with | Larkspur | psi
when is my car insurance due | 3 September | psi
what's my insurance policy number | LK-449120 | psi
what pressure should my tires be | 32 psi | bar
what do my notes say about the boiler | Worcester | stopcock
according to my notes, where is the stopcock? | dryer | Bins
when does my passport run out | June 2031 | sardines
what's Sam's number | 900123 | 900456
what colour is my car | Green | psi
who's in charge of the website | Marek | 12,000
who does Marek like | likes Priya | website
where is the stop cock | dryer | Bins
do I need suncream in Lisbon | sun cream | adapter
who is Rui | sardines | 2031
when is the school play | 18 March | Nibbles
what is Ben's hamster called | Nibbles | Truro
where does Cleo live | Truro | Nibbles
what did Ben say about his hamster | Nibbles | Truro
我的狗叫什么名字 | 豆豆 | 下雨
где запасной ключ | ковриком | 豆豆
"""
UNANSWERED = """
what's my dog called
how old is the dog
where is my passport
what's my blood type
what's my passport number
what's the code for the safe
when was the boiler installed
how much did the boiler cost
what's the plumber's email
who is my doctor
what's the electrician's address
when does the library open
how long do I cook the risotto for
what time is our flight to Madrid
what's my home insurance policy number
where is Paris
what is the population of Lisbon
who founded Lisbon
what is a boiler
who invented lasagne
when was the internet invented
what is the history of Rome
how many onions are grown in Spain
what do cats dream about
who makes Skoda cars
what's my hamster called
where does Ben live
who does Priya like
what do my notes say about the roof
我的猫叫什么名字
what is it
"""


@pytest.mark.parametrize("case", ANSWERED.strip().splitlines())
def test_the_line_that_answers_is_quoted_and_no_other(quote, case):
    question, wanted, unwanted = case.split(" | ")
    text = answer.text if (answer := quote(question)) else ""
    assert wanted in text
    assert unwanted not in text


@pytest.mark.parametrize("question", UNANSWERED.strip().splitlines())
def test_a_passage_that_is_merely_similar_is_no_answer(quote, question):
    assert quote(question) is None


def test_an_answer_names_and_cites_its_file(quote):
    answer = quote("where is the stopcock")
    assert answer.text == (
        "Your file notes/house/manual.md, under “Odds and ends”, says “The stopcock is behind the tumble dryer”."
    )
    assert [citation.source for citation in answer.sources] == ["notes/house/manual.md"]


def test_a_reply_is_quoted_with_its_question_and_cites_both(quote):
    answer = quote("when is the school play")
    assert answer.text.startswith("In your file chat.jsonl, on 1 February 2027, Ana said “It's on 18 March")
    assert len(answer.sources) == 2
