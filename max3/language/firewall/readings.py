"""A model says what kind of request was made, and which words it is about. Code makes the sentence of them."""

from max3.events.fluency import Objection
from max3.language.firewall.terms import DATA, listed, objection, terms_of
from max3.language.words import stem

LINKS, FILLERS = (listed(DATA["readings"][name]) for name in ("links", "fillers"))


def check_reading(about: str, heard: str) -> Objection | None:
    """The words must be the speaker's, with all of their numbers."""
    said, theirs = terms_of(about.lower()), terms_of(heard.lower())
    if refused := objection(said, {*theirs, *LINKS}):
        return refused
    if any(term[0].isdigit() and term not in said for term in theirs):
        return "number"
    return "words" if LINKS.issuperset(said) else None


def is_same_request(reading: str, heard: str) -> bool:
    """Whether it only tidies the words. If not, the speaker must say that it is what they meant."""
    said, theirs = ({stem(term.lower()) for term in terms_of(text) if term not in FILLERS} for text in (reading, heard))
    return said == theirs
