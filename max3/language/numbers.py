"""Spoken numbers as digits. text2num reads each number; this decides which belong together, and which are words."""

import re
from collections.abc import Iterator
from decimal import Decimal
from types import SimpleNamespace
from typing import NamedTuple

from text_to_num import alpha2digit

from max3.language import load

_DATA = load("numbers")
_IS = SimpleNamespace(**{name: frozenset(words.split()) for name, words in _DATA.items() if isinstance(words, str)})
_SCALES, _FRACTIONS, _REPEATS = _DATA["scales"], _DATA["fractions"], _DATA["repeats"]
_NUMBER_WORDS = _IS.cardinals | _IS.ordinals | {"half", "quarter", "quarters"}
# "To" needs its "at": "from 10 to 4" is six hours.
_MINUTES = re.compile(r"\b(?:(?P<past>2?5|[12]0) past|(?<=at )(?P<to>2?5|[12]0) to) (?P<hour>1[0-2]|[1-9])\b(?![:.]\d)")
_WORD = re.compile(r"\d+(?:[.,:]\d+)*\w*|\w+|[^\w\s]")
LONGEST_NUMBER = 24  # words: enough for any number below a trillion


class Number(NamedTuple):
    start: int  # offsets in the text
    end: int
    digits: str  # "246", "2.5" or "14th"
    before: tuple[str, ...]  # the words around it, in lower case and nearest first
    after: tuple[str, ...]


def spelt_numbers(text: str) -> Iterator[Number]:
    """Each number that is spelt out, on its own: "nineteen eighty four" is 19, then 84."""
    if _NUMBER_WORDS.isdisjoint(_WORD.findall(text.lower())):
        return
    found = [word for word in _WORD.finditer(text) if not _is_hyphen(text, word)]
    words, n = [word[0].lower() for word in found], 0
    while n < len(words):
        size, digits = _read(words, n)
        if size:
            before, after = (*words[max(n - 3, 0) : n][::-1], "", "", ""), (*words[n + size : n + size + 2], "", "")
            yield Number(found[n].start(), found[n + size - 1].end(), digits, before[:3], after[:2])
        n += size or 1


def _is_hyphen(text: str, word: re.Match[str]) -> bool:
    return word[0] == "-" and text[word.start() - 1 : word.end() + 1].replace("-", "").isalpha()


def _read(words: list[str], start: int) -> tuple[int, str]:
    """How many words make up the number that begins here, and its digits."""
    first, rest = words[start], words[start + 1 : start + LONGEST_NUMBER]
    if first == "half" and rest[:1] == ["a"] and rest[1:] and rest[1] in _SCALES:
        return 3, str(_SCALES[rest[1]] // 2)
    if first == "a" and rest and rest[0] in _SCALES:
        first = "one"
    is_typed = first.isascii() and first.replace(".", "", 1).isdigit() and len(first) < LONGEST_NUMBER
    if first == "second" or not (is_typed or first in _IS.cardinals or first in _IS.ordinals):
        return (1, "2nd") if first == "second" else (0, "")
    size, digits = (1, first) if is_typed else _spelt([first, *rest], words[max(start - 1, 0)])
    if digits[-1].isdigit():
        rest = rest[size - 1 :]
        if fraction := _FRACTIONS.get(" ".join(rest[:3])):
            size, digits, rest = size + 3, str(Decimal(digits) + Decimal(str(fraction))), rest[3:]
        if rest and rest[0] in _SCALES and (is_typed or "." in digits):
            size, digits = size + 1, f"{(Decimal(digits) * _SCALES[rest[0]]).normalize():f}"
    return (0, "") if is_typed and size == 1 else (size, digits)


def _spelt(words: list[str], before: str) -> tuple[int, str]:
    """The longest opening that text2num reads as one number."""
    best = 1, str(alpha2digit(words[0], "en", threshold=0))
    for size, word in enumerate(words[1:], 2):
        if word == "point" or (word == "and" and words[size - 2] in _SCALES):
            continue
        after = words[size] if size < len(words) else ""
        is_date = before in _IS.months or after in _IS.months | {"of"} or (before == "the" and after != "timer")
        if (word not in _IS.cardinals and word not in _IS.ordinals) or (word == "second" and not is_date):
            break  # "a thirty second timer"
        if " " in (digits := alpha2digit(" ".join(words[:size]), "en", threshold=0)):
            break
        best = size, digits
    return best


def in_digits(text: str) -> str:
    """The text with its spoken numbers in digits, and nothing else touched. "Twenty past eight" is 8:20."""
    pieces, done = [], 0
    for run in _runs(text):
        if (written := _written(text, run)) is not None:
            pieces += [text[done : run[0].start], written]
            done = run[-1].end
    return _MINUTES.sub(_on_the_clock, "".join(pieces) + text[done:])


def _on_the_clock(said: re.Match[str]) -> str:
    minutes, hour = int(said["past"] or said["to"]), int(said["hour"])
    return f"{hour}:{minutes:02}" if said["past"] else f"{hour - 1 or 12}:{60 - minutes}"


def _runs(text: str) -> Iterator[list[Number]]:
    """Numbers that are said in one breath, with any "oh" and "double" among them."""
    run: list[Number] = []
    for number in spelt_numbers(text):
        number = _with_lead(text, number, run[-1].end if run else 0)
        if run and (text[run[-1].end : number.start].strip(" -") or not (run[-1].digits + number.digits).isdigit()):
            yield _with_tail(text, run)
            run = []
        run.append(number)
    if run:
        yield _with_tail(text, run)


def _with_lead(text: str, number: Number, floor: int) -> Number:
    """Take in the "oh" and "double" before a digit."""
    if not number.digits.isdigit() or len(number.digits.lstrip("0")) > 1:
        return number
    floor = max(floor, number.start - 60)
    for word in reversed(list(_WORD.finditer(text, floor, number.start))):
        if (said := word[0].lower()) not in ("oh", "o", *_REPEATS):
            break
        lead = number.digits[0] * (_REPEATS[said] - 1) if said in _REPEATS else "0"
        number = number._replace(start=word.start(), digits=lead + number.digits, before=(*number.before[1:], ""))
    return number


def _with_tail(text: str, run: list[Number]) -> list[Number]:
    """Take in the "oh" and "double oh" that end a string of digits."""
    last = run[-1]
    tail = re.match(r"(?: (?:double |triple )?oh\b)+", text[last.end : last.end + 60], re.IGNORECASE)
    if not tail or not last.digits.isdigit() or len(run) + len(last.digits) + tail[0].count(" ") < 4:
        return run
    zeros = sum(_REPEATS.get(word, 2) - 1 for word in tail[0].lower().split())
    return [*run[:-1], last._replace(end=last.end + tail.end(), digits=last.digits + "0" * zeros)]


def _written(text: str, run: list[Number]) -> str | None:
    digits, before, after = [number.digits for number in run], run[0].before, run[-1].after
    if len(run) == 1:
        return digits[0] if _is_meant_as_number(text, run[0]) else None
    is_year = digits[-2] in ("19", "20") and len(digits[-1]) == 2
    if len(run) == 3 and is_year and before[0] in _IS.months:
        return f"{digits[0]} {digits[1]}{digits[2]}"
    if len(run) > 2:
        return "".join(digits)
    if len(digits[1]) == 2 and int(digits[0]) < 24 and int(digits[1]) < 60 and after[0] not in _IS.units:
        if before[0] == "at" or after[0] in _IS.after_clock or (before[0] in _IS.before_clock and not is_year):
            return ":".join(digits)
        if int(digits[0]) <= 12 and digits[1][0] != "0" and _IS.before_code.isdisjoint(before):
            return " ".join(digits)  # a time or a code: it can still be read as either
    return (" " if after[0] in _IS.units or len(digits[1]) > 3 else "").join(digits)


def _is_meant_as_number(text: str, number: Number) -> bool:
    said, before, after = text[number.start : number.end], number.before, number.after
    if not number.digits[-1].isdigit():
        month = after[1] if after[0] == "of" else after[0]
        is_alone = before[0] == "the" and (not after[0].isalnum() or after[0] in _IS.after_date)
        is_dated = not _IS.months.isdisjoint((month, before[1] if before[0] == "the" else before[0]))
        return is_dated or (is_alone and before[1] in _IS.before_date)
    if said.istitle() and text[number.end : number.end + 3].strip().istitle():
        return False  # a name: "Seven Sisters"
    if said.lower().startswith(("oh ", "double ")) and len(number.digits) == 2:
        return not (said.lower().startswith("oh ") and after[0].isalpha())  # "oh two things"
    if said.lower() != "one":
        return True
    if after[0] in _IS.after_one or (before[0] in _IS.before_one and after[0] not in ("of", "another")):
        return True
    if after[0] in _IS.units:
        return before[0] != "no"
    return after[0].isalpha() and after[0] not in _IS.after_pronoun and _IS.determiners.isdisjoint(before)
