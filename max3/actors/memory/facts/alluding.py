"""Requests to forget or unshare that fit no template. Missing one would leave a secret out, or keep the request
itself as a fact, so these go by a cue and by whichever of the speaker's facts the other words point to."""

from typing import NamedTuple

from max3.actors.memory.facts.view import View
from max3.language.clauses.nouns import with_possessives
from max3.language.clauses.questions import content
from max3.language.clauses.requests import GRAMMAR, IsMember, cues
from max3.language.clauses.tokens import Phrase, tokens
from max3.language.meaning import roots
from max3.language.numbers import in_digits

CHATTER = frozenset(GRAMMAR.data["words"]["chatter"].split())


class Allusion(NamedTuple):
    intent: str  # "forget", "forget_all", "unshare" or "share"
    words: Phrase  # what it is about; none for "that"
    audience: Phrase
    is_sure: bool


def allusion(text: str, view: View, is_member: IsMember) -> Allusion | None:
    found = cues(text, is_member)
    if not found:
        return None
    said = [word for word in with_possessives(tokens(in_digits(found.rest))) if content((word,)) and word.key not in CHATTER]
    known = [word for word in said if any(view.under(root) for key in content((word,)) for root in roots(key))]
    if 2 * len(known) <= len(said) and said:
        return None
    return Allusion(found.intent.removesuffix("_perhaps"), tuple(known), found.audience, known == said and not found.intent.endswith("_perhaps"))
