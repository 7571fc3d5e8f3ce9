"""A medical, legal or financial claim is never stated without who said so, and when."""

import re
from datetime import tzinfo
from functools import cache, lru_cache
from itertools import pairwise

from max3.actors.skills.cognition.wording import DATA, REPLIES, YOU
from max3.events.conversation import Answer
from max3.language import lexicon
from max3.language.phrasing import day, listed
from max3.language.templates import phrases
from max3.language.words import FUNCTION_WORDS, stem, words_of

_SENSITIVE = DATA["sensitive"]
STEMS = frozenset(map(stem, _SENSITIVE["words"].split()))
PHRASES = frozenset(tuple(map(stem, phrase)) for phrase in phrases(_SENSITIVE["phrases"]))
UNCLAIMED = frozenset(_SENSITIVE["unclaimed"].split())
AGENDAS = ("reminder", "timer", "alarm", "list", "message")  # the beginnings of the intents of the asker's own errands
DAY = re.compile(r"\b\d\d? [A-Z][a-z]+ \d{4}\b")
GAZETTEER = "GeoNames"
MOST_WORDS = 150  # of a reply, that are looked up in the dictionary


@cache
def _kinds() -> frozenset[lexicon.Sense]:
    return frozenset(lexicon.senses(word, "noun")[int(n) - 1] for word, n in map(str.split, _SENSITIVE["kinds"]))


@lru_cache(lexicon.WORDS_CACHED)
def _is_a_term(word: str) -> bool:
    """Drugs, illnesses and crimes are too many to list."""
    senses = lexicon.senses(word, "noun")[:1] if word.isalpha() and word not in FUNCTION_WORDS else []
    return any(not _kinds().isdisjoint(lexicon.ancestors(s)) for s in senses) and lexicon.is_mostly(word, "noun")


def is_sensitive(text: str) -> bool:
    words = words_of(text)
    stems = list(map(stem, words))
    return not (STEMS.isdisjoint(stems) and PHRASES.isdisjoint(pairwise(stems))) or any(
        map(_is_a_term, words[:MOST_WORDS])
    )


def attributed(answer: Answer, asked: str, zone: tzinfo) -> Answer:
    """With whichever of its sources it doesn't already name and date."""
    latest = {each.source: each for each in sorted(answer.sources, key=lambda each: each.retrieved_at)}
    if latest.keys() <= {GAZETTEER} or answer.intent in UNCLAIMED or answer.intent.startswith(AGENDAS):
        return answer
    text, days = (
        answer.text.casefold(),
        {name: day(each.retrieved_at.astimezone(zone)) for name, each in latest.items()},
    )
    is_dated = _has_a_date(answer)
    unnamed = [name for name in latest if not (is_dated and (name == YOU or name.casefold() in text))]
    if not unnamed or not is_sensitive(f"{answer.text} {asked}"):
        return answer
    if unnamed == [YOU]:
        note = REPLIES["told"].format(teller="You", day=_day_told(answer) or days[YOU])
    else:
        note = REPLIES["attribution"].format(
            sources=listed([REPLIES["as_of"].format(source=n, day=days[n]) for n in unnamed])
        )
    return answer.model_copy(update={"text": f"{answer.text} {note}"})


def _has_a_date(answer: Answer) -> bool:
    """That of its source, and not one that is part of what it says."""
    return any(found in answer.text for link in answer.chain for found in DAY.findall(link.partition("“")[0]))


def _day_told(answer: Answer) -> str | None:
    """By the clock of the turn that told it, which memory gives in its chain and a citation lacks."""
    return next((found for link in reversed(answer.chain) for found in DAY.findall(link.partition("“")[0])), None)
