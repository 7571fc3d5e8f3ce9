import random
from datetime import UTC, datetime
from fractions import Fraction

import pytest

from max3.actors.skills.reckoning import reckon
from max3.actors.turn import Turn
from tests.household import NOON


def ask(*texts, zone="Europe/London", at=NOON):
    """The last reply. It is noon on Monday 1 March 2027."""
    last = None
    for text in texts:
        last = reckon(Turn("turn", "heard", "ana", text, at, zone, True, {}, last, last))
    return last


def cases(table):
    rows = (line.split("=>") for line in table.strip().splitlines())
    return pytest.mark.parametrize(("said", "part"), [(said.strip(), part.strip()) for said, part in rows])


@cases("""
    have you got the time => It's 12:00.
    what time is it | and in Tokyo => It's 21:00 in Tokyo.
    what time is it in Portland, Maine => 07:00
    what time is it in Portland => 04:00
    time in new zealand => 01:00 in New Zealand, on Tuesday
    what's the time in the USA => Other parts of the United States keep other times.
    what time is it in Narnia => I don't know where that is.
    what's 3pm London time in New York => 10:00 in New York
    what is 9am PST in my time => 17:00 here
    time difference between London and Delhi => 5 hours and 30 minutes ahead
    can you tell me what today's date is => Monday 1 March 2027
    what's tomorrow's date => Tuesday 2 March 2027
    what day was 4 July 1976 => Sunday
    what's the date in 30 days => Wednesday 31 March
    what's 3 weeks before 5 June => Saturday 15 May
    how many days until Christmas => 299 days
    how many days until Christmas | in weeks | what about Easter => 3 weeks and 6 days
    how long until 5pm => 5 hours
    how many days since 1 January => 59 days
    how many days between 3 March and 14 June => 103 days
    is 2100 a leap year => No
    how many days in February 2028 => 29 days
""")
def test_clock_and_calendar(said, part):
    assert part in ask(*said.split(" | ")).text


def test_clock_changes_are_counted():
    eve = datetime(2027, 3, 27, 12, tzinfo=UTC)  # Britain's clocks go forward that night, and New York's already have
    assert "08:00" in ask("what time is it in New York", at=eve).text
    assert "23 hours" in ask("how long until noon tomorrow", at=eve).text


@cases("""
    what's seventeen times twenty three => 17 × 23 is 391.
    2 plus 3 times 4 => is 14.
    (2+3)*4^2 => is 80.
    0.1+0.2 => is 0.3.
    -5 * -3 => is 15.
    what is 1/3 + 1/6 => 0.5, or 1/2.
    two thirds of 90 => is 60.
    15% of 240 => is 36.
    80 plus 15 percent => is 92.
    what's 30% off 279 => is 195.3.
    what percentage is 30 of 120 => 25%
    subtract 85 from 997 => is 912.
    cube root of 64 => is 4.
    the square root of 2 => about 1.4142
    average of 3, 4 and 8 => That's 5.
    what's a 15% tip on £80 => The tip is £12, which makes £92 in all.
    split $100 three ways => about $33.33 each
    6 times 7 | and times 3 | divide that by 9 => is 14.
    what's 10 divided by 0 => can't divide by zero
    square root of minus 4 => no answer
    9**9**9 => too large
    what is 5000 factorial => too large
""")
def test_sums(said, part):
    assert part in ask(*said.split(" | ")).text


def test_sums_agree_with_exact_arithmetic():
    chance = random.Random(1)
    for _ in range(200):
        a, b, c, d = (chance.randint(1, 999) for _ in range(4))
        answer = ask(f"what is {a} - {b} * ({c} + {d}) / {a}")
        assert Fraction(answer.focus.context["value"]) == a - Fraction(b * (c + d), a)


@cases("""
    what's 350 fahrenheit in celsius => about 176.67°C
    -40C to F => -40°F
    how many kilometres is 10 miles => about 16.09 kilometres
    10 miles in km | and 20 | in metres => 32,186.88 metres
    12 stone 4 in kg => 78.02 kilograms
    80kg in stone => 12 stone 8.4 pounds
    180cm in feet and inches => 5 feet 10.9 inches
    how many teaspoons in half a cup => 24 teaspoons
    8 oz in cups => 1 US cup
    how many grams in a cup of flour => about 125 grams
    how many ml in a pint => 1 UK pint is about 568.26 millilitres. In US measures it's about 473.18
""")
def test_conversions(said, part):
    assert part in ask(*said.split(" | ")).text


def test_the_speakers_own_gallon_comes_first():
    assert ask("a gallon in litres", zone="America/Chicago").text.startswith("1 US gallon is about 3.79")


@cases("""
    i'm curious about the exact time over in Oslo at present => 13:00 in Oslo
    might you happen to be able to tell me which day it is => Monday 1 March
    help me figure out the answer to this problem, 12 times 4 => is 48.
    i need the number of ounces that make up 2 pounds => 32 ounces
""")
def test_a_request_that_fits_no_template_is_gleaned(said, part):
    assert part in ask(said).text


@pytest.mark.parametrize("text", ["convert 5 kg to metres", "50 pounds in dollars", "how many grams in a cup"])
def test_what_cannot_be_converted_is_refused(text):
    assert ask(text).kind == "refusal"


@cases("""
    how do you spell necessary => N-E-C-E-S-S-A-R-Y
    spell because => "because" is spelt B-E-C-A-U-S-E
    spell taped => "taped" is spelt
    how do you spell recieve => I think you mean "receive"
    spell occured => I think you mean "occurred"
    spell tomatos => I think you mean "tomatoes"
    spell xqzzyv => can't vouch
    how many r's in strawberry => 3 Rs
    how many letters are in elephant => 8 letters
""")
def test_spelling(said, part):
    assert part in ask(said).text


@pytest.mark.parametrize(
    "text",
    [
        *("how many days until her birthday", "what time is the plumber coming", "what day is my haircut"),
        *("spell my sister's name", "555-1234", "9 out of 10", "4471", "5 km in 30 minutes", "times 3"),
        *(
            "what time do I need to go",
            "what day did I tell you",
            "I know the date",
            "what is the time zone of France",
            "how many calories in a cup of rice",
            "I ran 5 miles on Monday",
        ),
        *("__import__('os')", "1 + " * 200 + "1", "(" * 100 + "1"),
    ],
)
def test_other_talk_is_left_alone(text):
    assert ask(text) is None


def test_no_jumble_of_its_own_words_raises():
    chance = random.Random(2)
    words = """what is how many in of to 0 1 2.5 1/0 9999 99999999999 half a percent - + ^ ( ) that split ways tip on
    root factorial days until christmas 3pm time c f cups feet stone and round spell 0000 ² ½ degrees between since"""
    for _ in range(1500):
        text = " ".join(chance.choices(words.split(), k=chance.randint(1, 7)))
        answer = ask(chance.choice(["2 plus 2", "1 mile in km", "when is easter"]), text)
        assert answer is None or answer.text
