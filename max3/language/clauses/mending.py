"""Put a corrected word in the place of the one that it corrects."""

from datetime import datetime

from max3.events.memory import FactLearned
from max3.language.clauses import CLOSED, KIND, PHRASES
from max3.language.clauses.dating import dated, in_full
from max3.language.clauses.nouns import is_name
from max3.language.clauses.tokens import COMMA, Phrase, after, bare, find, keys, tokens, trimmed, written

# Alone, these may only be a way to begin, so what follows must be plainly of the same kind as what it would replace.
MILD = frozenset({("sorry",), ("no",), ("nope",), ("wait",), ("hang", "on"), ("hold", "on"), ("actually",)})
REPAIRS = [*PHRASES.repairs, ("that", "'s", "wrong"), ("that", "'s", "not", "right"), ("actually",)]
HESITANT = [("oh",), ("ah",), ("ok",), ("hey",), ("max",), ("well",), ("to", "say")]


def repair_in(words: Phrase) -> tuple[Phrase, bool] | None:
    """What follows an opening such as "no wait", and whether that opening can be nothing but a correction."""
    words = after(words, HESITANT)
    rest = after(words, sorted(REPAIRS, key=len, reverse=True) + HESITANT)
    opening = tuple(key for key in keys(words[: len(words) - len(rest)]) if key not in (",", "."))
    is_contrast = "not" in keys(rest) and len(rest) < 7 and KIND.subjects.isdisjoint(set(keys(rest)) - {"it"})
    if not opening and not is_contrast:
        return None
    return trimmed(rest), opening not in MILD and (bool(opening) or False)


def slip_in(words: Phrase) -> tuple[Phrase, Phrase] | None:
    """The two sides of a correction made in one breath: "it's 1234, no wait, 1243"."""
    plain = tuple(word for word in words if word != COMMA)
    for repair in REPAIRS:
        if len(repair) > 1 and repair not in MILD and (at := find(plain, repair, 3)):
            value = after(plain[at:], [*REPAIRS, ("it", "'s"), ("it", "is")])
            return (plain[:at], value) if 0 < len(value) < 5 and KIND.subjects.isdisjoint(keys(value)) else None
    return None


def mended(fact: FactLearned, value: Phrase, now: datetime, *, must_fit: bool = False) -> str | None:
    """The fact's text with the new value in it. With `must_fit`, None unless the value has an evident place."""
    whole = tokens(fact.text)
    if "not" in keys(value):
        return _contrasted(fact, value, now)
    time = dated(
        value, fact.when.start.astimezone(now.tzinfo) if fact.when and fact.when.start < now else now, "future"
    )
    if fact.when and time.when and not time.rest:
        return _retimed(fact, value, now)
    old = tokens(fact.object)
    head, tail = tokens(f"{fact.subject} {fact.relation}"), tokens(fact.time)
    numbers = [n for n, word in enumerate(old) if any(map(str.isdigit, word.key))]
    if len(value) == 1 and any(map(str.isdigit, value[0].key)) and numbers:
        return written(head + old[: numbers[-1]] + value + old[numbers[-1] + 1 :] + tail)
    if value[0].key in KIND.prepositions:
        links = [n for n, word in enumerate(whole) if word.key in KIND.prepositions and n < len(head + old)]
        same = [n for n in links if whole[n].key == value[0].key] or [n for n in links if n >= len(head) - 1][:1]
        return written(whole[: same[0]] + value + tail) if same else None
    if not old or not fact.relation:
        return None
    start = _start_of_value(old, value, bool(fact.about))
    is_evident = (
        (is_name(value[-1]) and is_name(old[-1])) or value[0].key == old[start].key or value[-1].key == old[-1].key
    )
    is_single = fact.slot in ("name", "value", "colour", "kind", "home", "employer", "job", "car", "place", "age")
    return (
        written(head + old[:start] + value + tail)
        if is_evident or not must_fit or (is_single and len(value) < 3)
        else None
    )


def _start_of_value(old: Phrase, value: Phrase, has_own_subject: bool) -> int:
    said = keys(old)
    links = [n + 1 for n, key in enumerate(said[:-1]) if key in KIND.prepositions]
    start = (
        links[0] if links and has_own_subject else links[-1] if links and is_name(value[-1]) == is_name(old[-1]) else 0
    )
    keeps_opening = said[start] in KIND.titles | {"a", "an", "the"} and value[0].key not in CLOSED | KIND.titles
    return start + (keeps_opening and start + 1 < len(old))


def _retimed(fact: FactLearned, value: Phrase, now: datetime) -> str:
    """A new day keeps the old hour, and a new hour the old day."""
    assert fact.when
    old, untimed = fact.when.start.astimezone(now.tzinfo), fact.model_copy(update={"time": ""}).text
    new = dated(value, now, "past" if fact.when.end < now else "future").when
    if not new or not KIND.annual.isdisjoint(keys(tokens(fact.subject))):
        return f"{untimed} {written(value)}"
    if new.grain == "day" and fact.when.grain == "minute":
        new = fact.when.model_copy(update={"start": new.start.replace(hour=old.hour, minute=old.minute)})
    elif new.grain == "minute" and not any(key.endswith(("day", "morrow")) for key in keys(value)) and len(value) < 5:
        new = new.model_copy(update={"start": old.replace(hour=new.start.hour, minute=new.start.minute)})
    return f"{untimed} {in_full(new, now)}"


def _contrasted(fact: FactLearned, value: Phrase, now: datetime) -> str | None:
    """ "Not Abara, Amara" and "Amara, not Abara"."""
    at, whole = keys(value).index("not"), tokens(fact.text)
    rest = value[at + 1 :]
    sides = (
        [(rest, bare(value[:at]))]
        if at
        else [(bare(rest[:n]), after(rest[n:], [("but",), ("it", "'s")])) for n in range(len(rest) - 1, 0, -1)]
    )
    for wrong, right in sides:
        if wrong and right and (start := find(whole, keys(wrong))) is not None:
            if start >= len(whole) - len(tokens(fact.time)) and fact.when:
                return _retimed(fact, right, now)
            return written(whole[:start] + right + whole[start + len(wrong) :])
    return None
