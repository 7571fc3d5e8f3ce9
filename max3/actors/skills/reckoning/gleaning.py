"""Pick the gist out of a request that fits no template, and put it in words that do."""

from collections.abc import Iterator
from itertools import pairwise

from max3.actors.skills.reckoning.arithmetic import PARTS, SIGNS
from max3.actors.skills.reckoning.measures import LONGEST_NAME, NAMES
from max3.actors.turn import Turn
from max3.language import load
from max3.language.templates import Said, phrases
from max3.language.times import find_when
from max3.language.words import Words

_DATA = load("gleaning")
ASKING, CUES, NOW = (frozenset(_DATA[name].split()) for name in ("asking", "cues", "now"))
SUM, CONVERT, CLOCK, DATE = (ASKING | set(_DATA[name].split()) for name in ("sum", "convert", "clock", "date"))
PLANNING = phrases(_DATA["planning"])
MATHS = {word for phrase in SIGNS for word in phrase} - SUM | {*PARTS, "multiply", "divide", "sum", "average"}


def rewordings(turn: Turn, said: Said, spoken: Said) -> Iterator[str]:
    if CUES.isdisjoint(said.words):
        return
    yield from _conversion(spoken.words)
    yield from _sum(spoken.words)
    if PLANNING.isdisjoint(pairwise(said.words)):
        yield from _clock(said.words)
        yield from _date(turn, said.words)


def _sum(words: Words) -> Iterator[str]:
    own = [n for n, word in enumerate(words) if word[0].isdigit() or word in MATHS]
    if len(own) > 2 and SUM.issuperset(words[: own[0]] + words[own[-1] + 1 :]):
        for opening in ("what is", "", "what is the"):
            yield " ".join((opening, *words[own[0] : own[-1] + 1]))


def _conversion(words: Words) -> Iterator[str]:
    if ("day", "of") in pairwise(words):  # "what day of the week is that"
        return
    mentions: list[tuple[Words, Words]] = []  # each unit with the amount before it
    amount: Words = ()
    n = 0
    while n < len(words):
        size = next((size for size in range(LONGEST_NAME, 0, -1) if words[n : n + size] in NAMES), 0)
        if size and not (words[n].startswith("degree") and words[n + 1 : n + 2] in NAMES):
            mentions, amount = [*mentions, (amount, words[n : n + size])], ()
        elif words[n][0].isdigit() or words[n].removesuffix("s") in (*PARTS, "minu", "degree"):
            amount += (words[n],)
        elif words[n] not in CONVERT or words[n : n + 2] == ("per", "gallon"):
            return
        n += size or 1
    if len(mentions) == 2 and not amount and not (mentions[0][0] and mentions[1][0]):
        is_reversed = mentions[1][0] or (not mentions[0][0] and ("many", mentions[0][1][0]) in pairwise(words))
        (amount, source), (_, target) = mentions[::-1] if is_reversed else mentions
        yield " ".join(("convert", *amount, *source, "to", *target))


def _clock(words: Words) -> Iterator[str]:
    if not {"time", "clock"}.intersection(words) or (words.count("time") == 1 and ("time", "zone") in pairwise(words)):
        return
    others = [n for n, word in enumerate(words) if word not in CLOCK]
    if not _is_about_now(words):
        return
    if not others:
        yield "what time is it"
    elif {"in", "at"}.intersection(words[: others[0]][-2:]) or words[others[-1] + 1 :][:1] == ("time",):
        yield f"time in {' '.join(words[others[0] : others[-1] + 1])}"


def _date(turn: Turn, words: Words) -> Iterator[str]:
    if not {"date", "day", "weekday"}.intersection(words):
        return
    when = find_when(turn.text, turn.now)
    start, end = when.span if when else (0, 0)
    rest = Said.of(f"{turn.text[:start]} {turn.text[end:]}").words
    is_asked = "date" in rest or not {("what", "day"), ("which", "day"), ("the", "day")}.isdisjoint(pairwise(rest))
    if not (is_asked and DATE.issuperset(rest)):
        return
    if when:
        yield f"what day {'was' if 'was' in rest else 'is'} {turn.text[start:end]}"
    elif _is_about_now(rest) and {"was", "a", "this"}.isdisjoint(rest):
        yield "what is the date"


def _is_about_now(words: Words) -> bool:
    """Unlike "at what time?" and "what day is it on?", which follow up on something."""
    return not NOW.isdisjoint(words) and words[-1] not in ("on", "at")
