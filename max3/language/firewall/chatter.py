"""Small talk has no evidence, so it may claim nothing: it is held to listed sentences, which state no fact."""

from itertools import pairwise

from max3.events.fluency import Objection
from max3.language import lexicon
from max3.language.firewall.terms import PAUSES, STOPS, marked_terms, objection, terms_of
from max3.language.patterns import Templates
from max3.language.words import CLASS

TEMPLATES = Templates("firewall", 0)
TIMES_OF_DAY = frozenset({"morning", "afternoon", "evening", "night"})  # a claim, unless the speaker said so first
DEEDS = CLASS.commands | {"have", "will", "just", "already", "be", "do"}


def check_chatter(reply: str, heard: str) -> Objection | None:
    terms = marked_terms(reply)
    marks = [-1, *(n for n, term in enumerate(terms) if term in STOPS | PAUSES), len(terms)]
    clauses = [terms[start + 1 : end] for start, end in pairwise(marks) if start + 1 < end]
    if not TIMES_OF_DAY.intersection(terms) <= set(terms_of(heard)):
        return "date"
    unlisted = [clause for clause in clauses if not any(TEMPLATES.read("chatter", clause))]
    return objection([term for clause in unlisted for term in clause], ()) if clauses else "words"


def check_own_knowledge(reply: str) -> Objection | None:
    """It can't be checked, and is labelled so. But a model knows nothing of the asker's, and has done nothing."""
    terms = terms_of(reply)
    if not terms or not " ".join(reply.split()).isprintable():
        return "words"
    follows = (terms[n + 1 : n + 3] for n, term in enumerate(terms) if term in ("i", "we"))
    deeds = (rest[0] for rest in follows if rest and rest[0] != "was" and not {"not", "sorry", "no"} & {*rest})
    has_acted = any(deed in DEEDS or lexicon.base_form(deed) in DEEDS for deed in deeds)
    return "action" if has_acted or not {"your", "done"}.isdisjoint(terms) else None
