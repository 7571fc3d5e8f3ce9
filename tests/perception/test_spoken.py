import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from max3.perception.synthesis.spoken import spoken

SAID = {
    "It's 16:15.": "It's four fifteen P-M.",
    "It's 00:05, not 00:00 or 12:00.": "It's twelve oh five A-M, not midnight or twelve noon.",
    "15:00 in London is 10:00 in Boston.": "three P-M in London is ten A-M in Boston.",
    "It is set for Tuesday 2 March, at 10:30.": "It is set for Tuesday the second of March, at ten thirty A-M.",
    "Your party is on Friday at 10:30.": "Your party is on Friday at ten thirty.",
    "That's 28 February 2027.": "That's the twenty-eighth of February, twenty twenty-seven.",
    "Due 2027-03-04 07:00": "Due the fourth of March, twenty twenty-seven at seven A-M.",
    "Curie (1867-1934) won.": "Curie, eighteen sixty-seven to nineteen thirty-four, won.",
    "It is UTC+05:30 now.": "It is U-T-C plus five thirty now.",
    "24 × 60 is 1440.": "twenty-four times sixty is one thousand four hundred and forty.",
    "It's 1440.": "It's fourteen forty.",
    "It is 1500 US cups.": "It is one thousand five hundred U-S cups.",
    "That's 1,020.": "That's one thousand and twenty.",
    "4! is 24.": "four factorial is twenty-four.",
    "2 - 6 is -4.": "two minus six is minus four.",
    "√4 is 2 ^ 1.": "the square root of four is two to the power of one.",
    "1.5e+06 or 10⁶": "one point five times ten to the power of six or ten to the power of six.",
    "1/3 + 1/6 is 1/2.": "one third plus one sixth is one half.",
    "2½ kg and ¾ tsp": "two and a half kilograms and three quarters of a teaspoon.",
    "3.5 km, 1 km, 20 °C": "three point five kilometres, one kilometre, twenty degrees Celsius.",
    "You are 5 ft 11 in.": "You are five feet eleven inches.",
    "15% of £33.50 or $0.01": "fifteen percent of thirty-three pounds and fifty pence or one cent.",
    "The 21st, in the 1980s": "The twenty-first, in the nineteen eighties.",
    "It takes 5-10 minutes.": "It takes five to ten minutes.",
    "Your bike lock code is 8352.": "Your bike lock code is eight three five two.",
    "Your PIN is 1984.": "Your PIN is one nine eight four.",
    "Morse code dates from 1844.": "Morse code dates from eighteen forty-four.",
    "The number of days is 365.": "The number of days is three hundred and sixty-five.",
    "Call 999 or 116 123.": "Call nine nine nine or one one six, one two three.",
    "Mum is on (555) 123-4567.": "Mum is on five five five, one two three, four five six seven.",
    "Your password is red_Fox42.": "Your password is red underscore Fox, four two.",
    "You are O-.": "You are O minus.",
    '"ant" is spelt A-N-T.': "ant is spelt, A, N, T.",
    "Henry VIII, World War II": "Henry the eighth, World War two.",
    "See findahelpline.com.": "See findahelpline dot com.",
    "Moscow (Москва) is big 😀": "Moscow is big.",
    "Noted: 我的车是蓝色。": "Noted, something that I can't pronounce.",
    "Is it [[hello]]?": "Is it, hello?",
}


@pytest.mark.parametrize(("written", "said"), SAID.items())
def test_a_reply_is_said_in_words(written, said):
    assert list(spoken(written)) == [said]


def test_only_a_sentences_own_full_stop_ends_it():
    text = "Dr. Ray lives on Baker St. He met J. R. Ewing in St. Louis, e.g. on Jan. 5 at 3 p.m. It rained."
    assert list(spoken(text)) == [
        "Doctor Ray lives on Baker Street.",
        "He met J R Ewing in Saint Louis, for example on January fifth at three P-M.",
        "It rained.",
    ]


@pytest.mark.parametrize("text", ["", " \n", "...", "?!", "😀", "[[]]"])
def test_marks_alone_are_not_said(text):
    assert not list(spoken(text))


WORDS = "0 1 12 99 2027 1,000 am May st km A II code s e ٣ ½ ² ⁶ 好 é"
SCRAPS = st.sampled_from([*WORDS.split(), *" .,:/-+£%°'()[]\n"])


@settings(max_examples=300)
@given(st.text(max_size=30) | st.lists(SCRAPS, max_size=14).map("".join))
def test_any_text_becomes_plain_words(text):
    assert all(re.fullmatch(r"[A-Za-zÀ-ÿ ,'-]+[.?]", sentence) for sentence in spoken(text))


def test_a_number_of_any_length_is_said():
    assert " ".join(spoken("9" * 5000 + ".5")).count("nine") == 5000
