"""Small talk has no evidence, so it may claim nothing: it is held to words that can't state a fact."""

from max3.events.fluency import Objection
from max3.language.firewall.terms import DATA, listed, marked_terms, objection, sentences_of, terms_of, unmarked
from max3.language.words import CLASS, Words

_DATA = DATA["chatter"]
ECHOED = listed(_DATA["echoed"])
WORDS = listed(_DATA["words"]) - ECHOED
AFTER = {word: [tuple(p.split()) for p in text.split(",") if p] for word, text in _DATA["after"].items()}
DISCLAIMING = (("do", "not"), ("can", "not"), ("am", "not"), ("am", "sorry"), ("think",), ("believe",))


def check_chatter(reply: str, heard: str) -> Objection | None:
    """A question may also use the speaker's own words."""
    theirs, sentences = set(terms_of(heard)), sentences_of(marked_terms(reply))
    for sentence in sentences:
        is_asking = sentence[-1] == "?" and sentence[0] in CLASS.wh | CLASS.auxiliaries
        terms = unmarked(sentence)
        if refused := objection(terms, WORDS | (theirs if is_asking else theirs & ECHOED)):
            return refused
        if any(term in AFTER and not _opens(terms[n + 1 :], AFTER[term]) for n, term in enumerate(terms)):
            return "action"
    return None if sentences else "words"


def check_own_knowledge(reply: str) -> Objection | None:
    """It can't be checked, and is labelled so. But a model has done nothing, and may not say that it has."""
    terms = terms_of(reply)
    for n, term in enumerate(terms):
        is_numeral = n > 0 and terms[n - 1] in ("war", "elizabeth", "charles", "james", "napoleon", "part")
        if term in ("i", "we") and not is_numeral and not _opens(terms[n + 1 :], list(DISCLAIMING)):
            return "action"
    return None if terms else "words"


def _opens(terms: Words, phrases: list[Words]) -> bool:
    return any(terms[: len(phrase)] == phrase for phrase in phrases)
