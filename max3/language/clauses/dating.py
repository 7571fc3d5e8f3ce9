"""Take the time out of a clause, and fix it while "tomorrow" still means what it did."""

from datetime import datetime
from typing import NamedTuple

from max3.events.memory import Period
from max3.language.clauses import CLOSED, KIND
from max3.language.clauses.tokens import Phrase, bare, keys, offsets, written
from max3.language.times import Lean, find_when, say_when

BOUNDS = frozenset({"since", "until", "till", "from", "by", "before", "after", "around"})


class Dated(NamedTuple):
    rest: Phrase
    said: Phrase = ()  # the words that named the time
    when: Period | None = None
    bound: str = ""  # "since", "until" and the like

    @property
    def is_relative(self) -> bool:
        return not KIND.relative.isdisjoint(
            keys(self.said[1:] if len(self.said) == 2 and self.said[0].key == "in" else self.said)
        )


def dated(words: Phrase, now: datetime, lean: Lean) -> Dated:
    starts = offsets(words)
    when = find_when(written(words), now, lean)
    if not when:
        return Dated(words)
    spans = [span for span in (when.span, when.also) if span]
    places = [n for n, start in enumerate(starts) if any(first <= start < last for first, last in spans)]
    if not places:
        return Dated(words)
    previous = words[places[0] - 1].key if places[0] else ""
    following = words[places[-1] + 1].key if places[-1] + 1 < len(words) else ""
    is_modifier = following and following not in CLOSED
    if following == "'s" or (
        previous in KIND.possessives | {"a", "an", "the", "'s", "called", "named"} and is_modifier
    ):
        return Dated(words)  # "my 3pm meeting", "a 2019 Fiesta"
    said = tuple(words[n] for n in places)
    if previous in BOUNDS | {"for", "to"}:
        places.append(places[0] - 1)
    rest = bare(tuple(word for n, word in enumerate(words) if n not in places))
    return Dated(rest, said, when.period, previous if previous in BOUNDS else "")


def in_full(when: Period, now: datetime, bound: str = "") -> str:
    """With the year, since it will be read in other years."""
    text = say_when(when.start, when.grain, now.replace(year=4))
    return f"{bound} {text.partition(' ')[2]}" if bound else text
