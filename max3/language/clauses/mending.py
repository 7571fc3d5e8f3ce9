"""Put a corrected word in the place of the one that it corrects."""

from datetime import datetime

from max3.events.memory import FactLearned, Period
from max3.language.clauses import CLOSED, KIND, PHRASES
from max3.language.clauses.dating import dated, in_full
from max3.language.clauses.nouns import is_name
from max3.language.clauses.tokens import (
    Phrase,
    Word,
    after,
    bare,
    find,
    first_of,
    has_any,
    keys,
    opens,
    tokens,
    trimmed,
    without,
    written,
)
from max3.language.times.mentions import mentions_in
from max3.language.times.tokens import tokens_of

SLIPS = [repair for repair in PHRASES.repairs if len(repair) > 1 and repair not in PHRASES.mild_repairs]
SHORT_VALUED = ("name", "value", "colour", "kind", "home", "employer", "job", "car", "place", "age")  # slots
KEPT_OPENINGS = KIND.titles | KIND.indefinite | {"the"}
PEOPLE = KIND.subjects - {"it"}
SHORTEST_CLAUSE, LONGEST_VALUE, LONGEST_CONTRAST = 3, 4, 6  # words


def repair_in(words: Phrase) -> tuple[Phrase, bool] | None:
    """What follows an opening such as "no wait", and whether that opening can be nothing but a correction."""
    words = after(words, PHRASES.hesitations)
    if opens(words, "did i say") and (end := first_of(words, {".", ",", "it", "i"}, 4)) < len(words):
        return trimmed(after(bare(words[end:]), PHRASES.repairs)), True  # "did I say Monday? It's Tuesday"
    rest = after(words, PHRASES.repairs + PHRASES.hesitations)
    if opening := keys(without(words[: len(words) - len(rest)], {",", "."})):
        return trimmed(rest), opening not in PHRASES.mild_repairs
    is_contrast = "not" in keys(rest) and len(rest) <= LONGEST_CONTRAST and not has_any(rest, PEOPLE)
    return (trimmed(rest), False) if is_contrast else None


def slip_in(words: Phrase) -> tuple[Phrase, Phrase] | None:
    """The two sides of a correction made in one breath: "it's 1234, no wait, 1243"."""
    words = without(words, {","})
    for repair in SLIPS:
        if at := find(words, repair, SHORTEST_CLAUSE):
            value = after(words[at:], [*PHRASES.repairs, ("it", "'s"), ("it", "is")])
            is_value = 0 < len(value) <= LONGEST_VALUE and not has_any(value, KIND.subjects)
            return (words[:at], value) if is_value else None
    return None


def mended(fact: FactLearned, value: Phrase, now: datetime, *, must_fit: bool = False) -> str | None:
    """The fact's text with the new value in it. With `must_fit`, None unless the value has an evident place."""
    if "not" in keys(value):
        return _contrasted(fact, value, now)
    if fact.when and _is_time(value, min(fact.when.start.astimezone(now.tzinfo), now)):
        return _retimed(fact, fact.when, value, now)
    head, old, time = tokens(f"{fact.subject} {fact.relation}"), tokens(fact.object), tokens(fact.time)
    numbers = [n for n, word in enumerate(old) if _has_digit(word)]
    if len(value) == 1 and _has_digit(value[0]) and numbers:
        return written(head + old[: numbers[-1]] + value + old[numbers[-1] + 1 :] + time)
    if value[0].key in KIND.prepositions:
        at = _start_of_place(head, old, value[0].key)
        return None if at is None else written((head + old)[:at] + value + time)
    if not old or not fact.relation:
        return None
    start = _start_of_value(old, value, bool(fact.about))
    fits = _is_alike(old[start:], value) or (fact.slot in SHORT_VALUED and len(value) <= 2)
    return written(head + old[:start] + value + time) if fits or not must_fit else None


def _is_time(words: Phrase, now: datetime) -> bool:
    time = dated(words, now, "future")
    return bool(time.when) and not time.rest


def _has_digit(word: Word) -> bool:
    return any(map(str.isdigit, word.key))


def _is_alike(old: Phrase, new: Phrase) -> bool:
    return (is_name(new[-1]) and is_name(old[-1])) or new[0].key == old[0].key or new[-1].key == old[-1].key


def _start_of_place(head: Phrase, old: Phrase, preposition: str) -> int | None:
    """At the same preposition, or else at the first after the verb."""
    said = keys(head + old)
    if preposition in said:
        return said.index(preposition)
    return next((n for n, key in enumerate(said) if key in KIND.prepositions and n >= len(head) - 1), None)


def _start_of_value(old: Phrase, value: Phrase, has_own_subject: bool) -> int:
    """After "the key in" of "put the key in the jar", and after an article or a title if the value brings none."""
    links = [n + 1 for n, word in enumerate(old[:-1]) if word.key in KIND.prepositions] or [0]
    start = links[0] if has_own_subject else links[-1] if is_name(value[-1]) == is_name(old[-1]) else 0
    brings_one = value[0].key in CLOSED or value[0].key in KIND.titles
    return start + (old[start].key in KEPT_OPENINGS and not brings_one and start + 1 < len(old))


def _retimed(fact: FactLearned, old: Period, value: Phrase, now: datetime) -> str:
    """A new day keeps the old hour, and a new hour the old day."""
    start, untimed = old.start.astimezone(now.tzinfo), fact.model_copy(update={"time": ""}).text
    new = dated(value, now, "past" if old.end < now else "future").when
    if not new or has_any(tokens(fact.subject), KIND.annual):
        return f"{untimed} {written(value)}"
    names_a_day = len(value) > LONGEST_VALUE or _names_a_day(value)
    if not names_a_day and new.grain == "minute" and not _names_a_day(tokens(fact.time)):  # neither has one
        return f"{untimed} at {written(after(value, [('at',)]))}"
    if new.grain == "day" and old.grain == "minute":
        new = old.model_copy(update={"start": new.start.replace(hour=start.hour, minute=start.minute)})
    elif new.grain == "minute" and not names_a_day:
        new = new.model_copy(update={"start": start.replace(hour=new.start.hour, minute=new.start.minute)})
    return f"{untimed} {in_full(new, now)}"


def _names_a_day(words: Phrase) -> bool:
    return any(mention.is_dated for mention in mentions_in(tokens_of(written(words))))


def _contrasted(fact: FactLearned, value: Phrase, now: datetime) -> str | None:
    whole = tokens(fact.text)
    for wrong, right in _contrasts(value, len(whole)):
        if wrong and right and (start := find(whole, keys(wrong))) is not None:
            if fact.when and start >= len(whole) - len(tokens(fact.time)):
                return _retimed(fact, fact.when, right, now)
            return written(whole[:start] + right + whole[start + len(wrong) :])
    return None


def _contrasts(value: Phrase, longest: int) -> list[tuple[Phrase, Phrase]]:
    """The ways to read "Amara, not Abara" or "not Abara, Amara" as what was wrong and what is right."""
    at = keys(value).index("not")
    rest = value[at + 1 :]
    if at:
        return [(rest, bare(value[:at]))]
    cuts = range(min(len(rest) - 1, longest), 0, -1)
    return [(bare(rest[:n]), after(rest[n:], [("but",), ("it", "'s")])) for n in cuts]
