"""Recognise a request to look something up."""

import re
from typing import NamedTuple

from max3.actors.fetcher.catalogue import called
from max3.language import lexicon
from max3.language.clauses.moods import mood
from max3.language.clauses.nouns import is_name
from max3.language.clauses.tokens import tokens, without
from max3.language.patterns import Templates
from max3.language.templates import Grammar, Said

GRAMMAR = Grammar("looking")
ANSWERS = Templates("looking")
QUESTIONS = GRAMMAR.data["questions"]
BREAK = re.compile(r"(.+)[?.!,:;] (.+)")  # at the last mark
TRIGGERS, OWN_PLANS, VAGUE = (frozenset(GRAMMAR.data[name].split()) for name in ("triggers", "own_plans", "vague"))


class Wish(NamedTuple):
    intent: str
    about: str = ""
    source: str | None = None  # if the speaker named one


def agreement(text: str) -> bool | None:
    """Whether it accepts an offer or declines it. None if it does neither."""
    return next((match.name == "yes" for match in ANSWERS.read("answers", Said.of(text).words)), None)


def following_on(text: str, question: str, place: str) -> str | None:
    """In full, what "and tomorrow?" or "Rome" asks after a question on the weather in `place`, if it had one."""
    said = Said.of(text)
    if agreement(text) is not None or not (match := next(ANSWERS.read("follow_ups", said.words), None)):
        return None
    typed = said.typed(match.places["x"].start, match.places["x"].stop)
    if match.name == "day":
        return QUESTIONS["day"].format(place=place, day=typed) if place else None
    if not _is_a_place(typed, match.name == "place"):
        return None
    if place and place in question:
        return question.replace(place, typed)
    return str(QUESTIONS["place"].format(question=question.rstrip("?.! "), place=typed))


def _is_a_place(typed: str, follows_in: bool) -> bool:
    """ "Nice" alone is a remark."""
    words = without(tokens(typed), {","})
    is_known = lexicon.is_a(typed.casefold(), "location", depth=3) and not lexicon.is_common(typed.casefold())
    is_strange = typed[0].isupper() and not any(lexicon.is_word(word.key) for word in words[:1])
    return all(map(is_name, words)) and (follows_in or is_known or is_strange or "," in typed)


def wish_in(text: str) -> Wish | None:
    if TRIGGERS.isdisjoint(Said.of(text).words):
        return None
    if (halves := BREAK.fullmatch(text.strip())) and (wish := _with_its_question(*halves.groups())):
        return wish
    return _wish(text)


def _with_its_question(first: str, second: str) -> Wish | None:
    """As in "who is Orla Venn? Look it up"."""
    for question, request in ((first, second), (second, first)):
        if (wish := _wish(request)) and wish.intent == "it" and mood(question).name == "question":
            return Wish("asked", question, wish.source)
    return None


def _wish(text: str) -> Wish | None:
    said = Said.of(text)
    if said.words and said.words[0] in OWN_PLANS and "you" not in said.words:
        return None
    for intent, slots in GRAMMAR.readings(said):
        if slots.get("x", "").casefold() in VAGUE:
            return None
        source = called(slots["source"]) if "source" in slots else None
        if source or "source" not in slots:
            return Wish(intent, slots.get("x", ""), source.name if source else None)
    return None
