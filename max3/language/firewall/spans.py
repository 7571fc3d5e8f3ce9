"""The facts that a model takes from a note must be the note's own pieces, with only a verb or an article put in."""

from collections.abc import Iterator, Sequence

from max3.events.fluency import Objection
from max3.events.registry import Record
from max3.language.firewall.terms import DATA, PAUSES, STOPS, listed, marked_terms, objection, terms_of, unmarked
from max3.language.words import Words

QUALIFYING, JOINING, SUPPLIED = (listed(DATA["spans"][name]) for name in ("qualifying", "joining", "supplied"))
EDGES = STOPS | JOINING | {",", ";"}  # a colon binds, as in "Ben: locker 58"
LABELLING = frozenset(":=–—")
APPOSING = ("my", "our", "the")  # "Dave, our plumber"


class Extracted(Record):
    span: str  # the words of the source that say so
    subject: str
    relation: str
    object: str

    @property
    def text(self) -> str:
        return " ".join(f"{self.subject} {self.relation} {self.object}".split())


def is_plain(note: str) -> bool:
    """If not, one part may deny, doubt or report another, and it is best kept whole."""
    return QUALIFYING.isdisjoint(terms_of(note))


def check_fact(fact: Extracted, source: str) -> Objection | None:
    wanted = terms_of(fact.span)
    if refused := objection((*terms_of(fact.text), *wanted), {*terms_of(source), *SUPPLIED}):
        return refused
    subject, relation, value = (_bare(terms_of(part)) for part in (fact.subject, fact.relation, fact.object))
    spans = _pieces(wanted, marked_terms(source)) if subject and value and fact.relation.strip() else ()
    return None if any(_says(span, subject, relation, value) for span in spans) else "meaning"


def covers(facts: Sequence[Extracted], source: str) -> bool:
    """Whether their spans are all of it, each word once, so that nothing is lost or used twice."""
    spans = [term for fact in facts for term in terms_of(fact.span) if term not in JOINING]
    return spans == [term for term in terms_of(source) if term not in JOINING]


def _says(span: Words, subject: Words, relation: Words, value: Words) -> bool:
    marks = [n for n, term in enumerate(span) if term in PAUSES | STOPS | LABELLING]
    if not marks:
        return _bare(span) == (*subject, *relation, *value)
    left, mark, right = span[: marks[0]], span[marks[0]], span[marks[0] + 1 :]
    if len(marks) > 1 or relation or not (mark in LABELLING or (mark == "," and right[0] in APPOSING)):
        return False
    return (_bare(left), _bare(right)) in ((subject, value), (value, subject))


def _bare(terms: Words) -> Words:
    return tuple(term for term in terms if term not in SUPPLIED)


def _pieces(wanted: Words, source: Words) -> Iterator[Words]:
    """Where the source has those words between two edges, with its own punctuation."""
    edges = [-1, *(n for n, term in enumerate(source) if term in EDGES), len(source)]
    pieces = (source[start + 1 : end] for start in edges for end in edges if start < end)
    return (
        piece for piece in pieces if piece and unmarked(piece) == wanted and {piece[0], piece[-1]}.isdisjoint(EDGES)
    )
