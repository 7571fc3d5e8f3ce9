"""What a turn asks of the agenda. Its times are lifted out first, so that a template holds wherever they stood."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from max3.language import load
from max3.language.patterns import Match, Templates
from max3.language.times.durations import durations_in
from max3.language.times.mentions import Mention, mentions_in
from max3.language.times.tokens import Token, as_said, tokens_of

TEMPLATES = Templates("agenda")
DATA = load("agenda_words")
WORDS, SIGNALS = (
    {name: frozenset(words.split()) for name, words in DATA[table].items()} for table in ("words", "signals")
)
MEMBER = "@"  # stands for a member's name, in the templates
SMALLER = {"hour": "minutes", "hours": "minutes", "minute": "seconds", "minutes": "seconds"}
LONGEST_REQUEST = 120  # words: matching takes longer with each
LONGEST_TEXT = 1000  # characters


class Time(NamedTuple):
    mention: Mention
    places: list[int]  # with the word that leads into it
    lead: str  # that word: "for", "until", or "s" in "tomorrow's"
    is_loose: bool  # it is a time only because one is expected: "for 4"


class Length(NamedTuple):
    delta: relativedelta
    places: list[int]
    lead: str


class Heard:
    def __init__(self, text: str, names: Mapping[str, str]) -> None:
        self.text, tokens = text, tokens_of(text[:LONGEST_TEXT])
        self.is_cut = len(text) > LONGEST_TEXT or len(tokens) > LONGEST_REQUEST
        self.all_words = frozenset(token.word for token in tokens)
        self.tokens = _unframed([token for token in tokens[:LONGEST_REQUEST] if not self._is_hesitation(token)])
        self.members: dict[int, str] = {}  # IDs, by the place of the name
        self._owning = {n for n, token in enumerate(self.tokens) if self._is_owning_day(token)}
        plain = enumerate(self._with_members(names))
        self._plain = [token._replace(word=token.word[:-1]) if n in self._owning else token for n, token in plain]
        self.times = list(self._times())
        taken = {n for time in self.times for n in time.places}
        self.lengths = list(self._lengths(taken))
        taken.update(n for length in self.lengths for n in length.places)
        self._kept = [n for n, token in enumerate(self._plain) if n not in taken and token.word != MEMBER * 2]
        self.words = [self._plain[n].word for n in self._kept]

    @property
    def is_question(self) -> bool:
        return any(shape.name == "question" for shape in self.readings("answers")) or "idea" in self.words[:2]

    def readings(self, table: str = "intents") -> Iterator[Match]:
        """Those whose intent calls for a signal word, such as "instead", need one somewhere in the turn."""
        for match in TEMPLATES.read(table, self.words):
            if all(self.all_words & SIGNALS[part] for part in match.name.split(".") if part in SIGNALS):
                yield match

    def parts(self) -> Iterator["Heard"]:
        """The whole turn, and then a request that names the agenda and follows a remark."""
        words = [token.word for token in self.tokens]
        if words[-1:] and words[-1].isdigit() and len(self.lengths) == 1 and words[-2] in WORDS["retracting"]:
            old = self.lengths[0].places  # "ten minutes, no, fifteen"
            yield Heard(f"{self.said(range(old[0]))} for {words[-1]} {words[old[-1]]}", {})
        unit = self._unsaid_unit(words)
        yield Heard(f"{self.said(range(len(words)))} {unit}", {}) if unit else self
        for n, (before, token) in enumerate(pairwise(self.tokens), 1):
            is_start = token.word in WORDS["requests"] and (before.pauses or before.word in WORDS["before_request"])
            if is_start and WORDS["ours"].intersection(words[n:]):
                lengths = [self.said(length.places) for length in self.lengths[-1:] if length.places[-1] < n]
                yield Heard(" ".join([self.said(range(n, len(words))), *lengths]), {})
                return

    def _unsaid_unit(self, words: list[str]) -> str:
        """What the last number counts in "snooze for 5", "remind me in 20" and "timer for 1 minute 30"."""
        if not words[1:] or not words[-1].isdigit():
            return ""
        if words[-1] in WORDS["round"] and all(time.places[-1] == len(words) - 1 for time in self.times):
            if "timer" in words and words[-2] in SMALLER:
                return SMALLER[words[-2]]
            if words[:2] == ["remind", "me"] and words[-2] == "in" and not self.lengths:
                return "minutes"
        return "minutes" if words[-2] in ("for", "by") and words[0] in WORDS["delaying"] else ""

    def places(self, match: Match, slot: str) -> range:
        """Those of a slot's tokens, and of any times among them or at either end."""
        if slot not in match.places:
            return range(0)
        first, stop = match.places[slot].start, match.places[slot].stop
        return range(self._kept[first - 1] + 1 if first else 0, (*self._kept, len(self.tokens))[stop])

    def said(self, places: Sequence[int]) -> str:
        return as_said(self.text, [self.tokens[n] for n in places])

    def plainly(self, places: Sequence[int]) -> str:
        return " ".join(self._plain[n].word for n in places)

    def _is_hesitation(self, token: Token) -> bool:
        return token.word in WORDS["hesitations"] and not self.text[token.start : token.end].isupper()  # "the ER"

    def _with_members(self, names: Mapping[str, str]) -> list[Token]:
        """A name counts only where someone is addressed, so that a member called May leaves the month alone."""
        tokens, words = list(self.tokens), [token.word for token in self.tokens]
        starts = [n + 1 for n, word in enumerate(words[:-1]) if word in WORDS["addressing"]]
        for member, name in sorted(names.items(), key=lambda item: len(item[1])) if starts else ():
            parts = [name] if name.isalpha() else [token.word for token in tokens_of(name)]
            for start in starts:
                if parts and words[start : start + len(parts)] == parts and name not in WORDS["speaker"]:
                    self.members[start] = member
                    for n in range(start, start + len(parts)):
                        tokens[n] = tokens[n]._replace(word=MEMBER if n == start else MEMBER * 2)
        return tokens

    def _times(self) -> Iterator[Time]:
        tokens = self._plain
        if not (found := mentions_in(tokens, expected=True)):
            return
        sure = {n for mention in mentions_in(tokens) for n in mention.places}
        for mention in found:
            places = mention.places
            lead = self._lead(places[0], "before_time")
            is_loose = sure.isdisjoint(places) and tokens[places[0]].word != "at"
            places = [places[0] - 1, *places] if lead else places
            yield Time(mention, places, "s" if places[-1] in self._owning else lead, is_loose)

    def _is_owning_day(self, token: Token) -> bool:
        has_apostrophe = self.text[token.end - 2 : token.end - 1] in ("'", "’")
        return token.word in WORDS["owning_days"] or (token.word.endswith("days") and has_apostrophe)

    def _lengths(self, taken: set[int]) -> Iterator[Length]:
        words = ["-" if n in taken else token.word for n, token in enumerate(self._plain)]
        for place, delta in durations_in(words):
            lead = self._lead(place.start, "before_length")
            yield Length(delta, list(range(place.start - bool(lead), place.stop)), lead)

    def _lead(self, start: int, kind: str) -> str:
        return word if start and (word := self._plain[start - 1].word) in WORDS[kind] else ""


def _unframed(tokens: list[Token]) -> list[Token]:
    """Without "hey max, could you" and "please"."""
    while (frame := next(TEMPLATES.read("frames", [token.word for token in tokens]), None)) and frame.slots.get("rest"):
        tokens = tokens[frame.places["rest"].start : frame.places["rest"].stop]
    return tokens
