import pytest

from max3.language.numbers import in_digits

WRITTEN = {
    "locker number two hundred and forty six": "locker number 246",
    "the code is four four one seven.": "the code is 4417.",
    "double seven": "77",
    "oh seven seven double oh nine": "077009",
    "five five oh oh": "5500",
    "four oh four": "404",
    "zero zero seven": "007",
    "forty four seventeen": "4417",
    "born in nineteen eighty four": "born in 1984",
    "nineteen oh five": "1905",
    "twenty twenty-one": "2021",
    "june fourteen nineteen ninety": "june 14 1990",
    "two and a half hours": "2.5 hours",
    "2 and a half million": "2500000",
    "a hundred and five": "105",
    "half a million": "500000",
    "three point one four": "3.14",
    "between twenty and five": "between 20 and 5",
    "the fourteenth of June": "the 14th of June",
    "May the twenty second": "May the 22nd",
    "rent is due on the third": "rent is due on the 3rd",
    "at seven thirty": "at 7:30",
    "seven oh five pm": "7:05 pm",
    "a thirty second timer": "a 30 second timer",
    "two five minute timers": "2 5 minute timers",
    "Zoë's  seven, Idris is one": "Zoë's  7, Idris is 1",
    "one plus one": "1 plus 1",
    "convert one mile": "convert 1 mile",
    "two, three": "2, 3",
}
UNTOUCHED = [
    "cancel the parcel one", "no one came", "one of my friends", "which one is it", "wait a second", "my first car",
    "on the third floor", "we live near Seven Sisters", "someone often phones", "我的狗叫豆豆", "oh dear", "", "² half",
]  # fmt: skip


@pytest.mark.parametrize(("said", "written"), WRITTEN.items())
def test_spoken_numbers_become_digits(said, written):
    assert in_digits(said) == written


@pytest.mark.parametrize("text", UNTOUCHED)
def test_other_words_are_left_alone(text):
    assert in_digits(text) == text
