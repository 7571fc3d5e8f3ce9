"""A model may put a request into MAX's words. It may bring no name, number or date of its own, and drop none."""

from max3.events.fluency import Objection
from max3.language.firewall.terms import DATA, listed, marked_terms, objection, sentences_of, terms_of
from max3.language.words import stem

WORDS, VERBS, FILLERS = (listed(DATA["readings"][name]) for name in ("words", "verbs", "fillers"))


def check_reading(reading: str, heard: str) -> Objection | None:
    said, theirs = terms_of(reading), terms_of(heard)
    stems = {stem(term.lower()) for term in theirs}
    new = [term for n, term in enumerate(said) if stem(term.lower()) not in stems and (n or term not in VERBS)]
    if refused := objection(new, WORDS):
        return refused
    if any(term[-1].isdigit() and term not in said for term in theirs):
        return "number"
    return None if len(sentences_of(marked_terms(reading))) == 1 else "meaning"


def is_same_request(reading: str, heard: str) -> bool:
    """Whether it only tidies the words. If not, the speaker must say that it is what they meant."""
    said, theirs = ({stem(term.lower()) for term in terms_of(text) if term not in FILLERS} for text in (reading, heard))
    return said == theirs
