"""What must go along with some facts, so that their values are nowhere. The orchestrator does the erasing."""

from max3.actors.memory.facts.fact import PASSING, Fact
from max3.actors.memory.facts.view import View
from max3.actors.turn import Forgetting
from max3.language import lexicon
from max3.language.clauses import CLOSED, KIND
from max3.language.clauses.nouns import is_name
from max3.language.clauses.questions import content
from max3.language.clauses.slots import CAREERS
from max3.language.clauses.tokens import Phrase, Word, keys, written
from max3.language.words import stem

SHORTEST_TRACE = 3  # characters; "7" or "no" is in too much else to mean anything
YEARS = range(1900, 2101)


def with_versions(facts: list[Fact], view: View, asked: tuple[str, ...]) -> list[Fact]:
    """Of a fact's versions, those meant. An old code goes with the new one, but an old address stays as history."""
    current = [fact for fact in facts if view.holds(fact)]
    if {"old", "previous", "former"}.intersection(asked):
        return [fact for fact in facts if fact not in current] or facts
    is_current = current and ({"new", "current"}.intersection(asked) or current[0].said.slot in CAREERS)
    return current if is_current else facts


def everywhere(facts: list[Fact], view: View, passages: tuple[str, ...] = (), about: Phrase = ()) -> Forgetting:
    """`about` names someone, if all of them is to go."""
    gone = {same.id: same for fact in facts for same in _with_repeats_and_slips(fact, view)}
    traces, secrets = [" ".join(content(about))] * bool(about), list[str]()
    for fact in list(gone.values()):
        value = _value(fact)
        traces += [text for text in (written(value), fact.said.text) if len(text) >= SHORTEST_TRACE]
        for word in filter(_is_distinctive, value):
            holders = [other for other in _holders(word, view) if other.id not in gone]
            # My sister's town is still hers when a friend's is forgotten. A code is never such a coincidence.
            if _is_code(word) or not any(other.said.slot or word.key in keys(other.subject) for other in holders):
                secrets.append(word.text)
                gone |= {other.id: other for other in holders}
    names = (
        word for reading in view.readings(about) for word in reading if is_name(word) and word.key not in KIND.titles
    )
    secrets += [name.text for name in names if all(other.id in gone for other in _holders(name, view))]
    return Forgetting((*gone, *passages), tuple(traces), tuple(secrets))


def _with_repeats_and_slips(fact: Fact, view: View) -> list[Fact]:
    """What it corrected goes too, however many tries it took: a mistyped code is most of the code."""
    found = dict.fromkeys((fact, *view.repeats(fact)))
    waiting = list(found)
    while waiting:
        for old in view.ended_by(waiting.pop().turn):
            if view.is_mistaken(old) and old.said.slot == fact.said.slot and old not in found:
                found[old] = None
                waiting.append(old)
    return list(found)


def _value(fact: Fact) -> list[Word]:
    """In "I put the key in the jar", the key is no part of the secret."""
    thing = set(keys(fact.bearer)) if fact.said.about else set()
    return [word for word in fact.object if word.key and word.key not in CLOSED | PASSING | thing]


def _holders(word: Word, view: View) -> list[Fact]:
    return [fact for fact in view.under(stem(word.key.split()[-1])) if word.key in keys(fact.subject + fact.object)]


def _is_code(word: Word) -> bool:
    """Not a round sum, a year or a time of day, which anyone may say twice."""
    key = word.key
    is_ordinary = key.isdecimal() and (key.endswith("00") or int(key[:9]) in YEARS)
    is_a_time = key.endswith(("am", "pm", "th"))
    return any(map(str.isdigit, key)) and len(key) > SHORTEST_TRACE and not is_ordinary and not is_a_time


def _is_distinctive(word: Word) -> bool:
    is_rare = word.key[0].isalpha() and not (lexicon.is_common(word.key) and lexicon.is_familiar(word.key))
    return _is_code(word) or (is_rare and len(word.key) >= SHORTEST_TRACE and word.key not in KIND.titles)
