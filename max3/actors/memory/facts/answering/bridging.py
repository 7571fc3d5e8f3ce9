"""From a personal fact into world knowledge: "what country does my brother live in" is about Nairobi."""

from typing import NamedTuple

from max3.actors.memory.facts import wording
from max3.actors.memory.facts.answering.choosing import chosen
from max3.actors.memory.facts.fact import PASSING, Fact
from max3.actors.memory.facts.matching.rules import matches
from max3.actors.memory.facts.view import View
from max3.actors.turn import Turn
from max3.events.conversation import Answer
from max3.language.clauses import AUXILIARIES, CLOSED, KIND
from max3.language.clauses.asking import core
from max3.language.clauses.nouns import is_name
from max3.language.clauses.questions import query
from max3.language.clauses.tokens import Phrase, keys, phrase, written
from max3.language.meaning import Nearness

WORLDLY = frozenset(wording.DATA["worldly"].split())
MOST_WORDS = 24  # each may start the personal part, and trying one costs two questions


class Bridge(NamedTuple):
    known: Answer  # the personal link
    questions: tuple[str, ...]  # ways to ask the world for the rest


def bridge(turn: Turn, view: View, nearness: Nearness) -> Bridge | None:
    words = core(turn.text, wording.referents_of(turn))
    said = keys(words)
    if WORLDLY.isdisjoint(said) or len(words) > MOST_WORDS:
        return None
    bridges = (_bridge(words, n, view, nearness) for n in range(1, len(words)) if _turns_personal(words, n, view))
    return _from_the_last_answer(turn, words) or next(filter(None, bridges), None)


def _from_the_last_answer(turn: Turn, words: Phrase) -> Bridge | None:
    """ "What currency do they use there?", "what country is that in?"."""
    said = keys(words)
    points_back = said[-1] in ("there", "it", "in") and not {"there", "it", "that"}.isdisjoint(said)
    if not (points_back and turn.topic and (place := turn.topic.focus.context.get(wording.THERE))):
        return None
    lead = written(word for word in words if word.key not in ("there", "in"))
    named = written(phrase(place)[0] if word.key in ("it", "that") else word for word in words)
    return Bridge(turn.topic, (f"{lead} in {place}", named))


def _turns_personal(words: Phrase, start: int, view: View) -> bool:
    """At "my", "I" or a name."""
    is_named = is_name(words[start]) or bool(view.descriptions(words[start : start + 1]))
    opens_a_name = is_named and words[start - 1].key in CLOSED | WORLDLY
    return opens_a_name or words[start].key in KIND.possessives | {"i", "we"}


def _bridge(words: Phrase, start: int, view: View, nearness: Nearness) -> Bridge | None:
    lead, rest = words[:start], words[start:]
    helper = lead[-1:] if lead[-1].key in AUXILIARIES | {"'s"} else ()
    lead, is_clause = lead[: len(lead) - len(helper)], not helper
    if keys(rest[-1:]) == ("mean",):
        fact = _fact(phrase("what is") + rest[:-1], view, nearness)
        return Bridge(wording.answer([fact], view), (f"what does {fact.said.object} mean",)) if fact else None
    bare = rest[:-1] if rest[-1].key == "in" and len(rest) > 1 else rest
    fact = _fact(phrase("where") + helper + bare, view, nearness) or _fact(phrase("what is") + bare, view, nearness)
    place = _place(fact) if fact else ""
    if not fact or not place:
        return None
    opening = written(word for word in lead if word.key not in ("where", "that", "which") or word is lead[0])
    for tail in (" of the city", " of the town", " of the place", " in the city", " in the place"):
        opening = opening.replace(tail, tail[:3])
    ways = (
        (f"{opening} {place} is in", f"{opening} in {place}", f"{opening} {place}")
        if is_clause
        else (f"{opening} is {place} in", f"{opening} in {place}")
    )
    return Bridge(wording.answer([fact], view), ways)


def _fact(words: Phrase, view: View, nearness: Nearness) -> Fact | None:
    asked = query(words, view.now)
    facts = wording.distinct(chosen(asked, matches(asked, view, nearness), view), view) if asked.subject else []
    homes = [fact for fact in facts if fact.said.slot in ("home", "place")]
    return facts[0] if len(facts) == 1 else homes[0] if len(homes) == 1 else None


def _place(fact: Fact) -> str:
    """A firm may share a town's name, so only what follows "in", "to" or "from" counts."""
    words = tuple(word for word in fact.object if word.key not in PASSING)
    links = [n for n, word in enumerate(words) if word.key in ("in", "to", "from", "near")]
    is_place = links or fact.said.relation.endswith((" in", " to", " from", " near", "is", "visiting"))
    return written(words[links[-1] + 1 if links else 0 :]) if is_place else ""
