"""What a model takes from a statement must be a piece of it that holds by itself."""

from collections.abc import Iterator, Sequence

from max3.events.fluency import Objection
from max3.events.registry import Record
from max3.language.firewall.terms import DATA, PAUSES, STOPS, listed, marked_terms, objection, sentences_of, terms_of
from max3.language.words import Words

QUALIFYING, JOINING, OPENING, SUPPLIED = (
    listed(DATA["spans"][name]) for name in ("qualifying", "joining", "opening", "supplied")
)
EDGES = STOPS | PAUSES | JOINING
QUOTES = frozenset('"“”')


class Extracted(Record):
    span: str  # the words of the source that say so
    subject: str
    relation: str
    object: str

    @property
    def text(self) -> str:
        return " ".join(f"{self.subject} {self.relation} {self.object}".split())


def check_fact(fact: Extracted, source: str) -> Objection | None:
    """Its words are the span's, in the span's order, but for those that a note leaves out."""
    said, span = terms_of(fact.text), terms_of(fact.span)
    if refused := objection(said, {*terms_of(source), *SUPPLIED}) or check_excerpt(fact.span, source):
        return refused
    subject, relation, value = (terms_of(part) for part in (fact.subject, fact.relation, fact.object))
    if not (_essence(subject) and relation and _essence(value)):
        return "meaning"
    is_turned = relation == ("is",) and _completes((*value, *subject), span)  # "Dave, our plumber"
    return None if _completes(said, span) or is_turned else "meaning"


def check_excerpt(excerpt: str, source: str) -> Objection | None:
    """Whole clauses, from a sentence whose other words don't deny or doubt them."""
    wanted = terms_of(excerpt)
    if refused := objection(wanted, terms_of(source)):
        return refused
    whole = marked_terms(source)
    for passage in (whole, *sentences_of(whole)):
        for before, after in _around(wanted, passage):
            is_whole = (OPENING.issuperset(before) or before[-1] in EDGES) and (not after or after[0] in EDGES)
            if is_whole and (QUALIFYING | QUOTES | {"?"}).isdisjoint((*before, *after)):
                return None
    return "meaning"


def covers(facts: Sequence[Extracted], source: str) -> bool:
    """Whether nothing of the source would be lost, if the facts stood in for it."""
    return set(_essence(terms_of(source))) - JOINING - OPENING <= {term for f in facts for term in terms_of(f.text)}


def _essence(terms: Words) -> Words:
    return tuple(term for term in terms if term not in SUPPLIED)


def _completes(said: Words, span: Words) -> bool:
    rest = iter(said)
    return all(term in rest for term in span) and _essence(said) == _essence(span)


def _around(wanted: Words, passage: Words) -> Iterator[tuple[Words, Words]]:
    places = [n for n, term in enumerate(passage) if term not in STOPS and term not in PAUSES]
    for start in range(len(places) - len(wanted) + 1 if wanted else 0):
        run = places[start : start + len(wanted)]
        if tuple(passage[n] for n in run) == wanted:
            yield passage[: run[0]], passage[run[-1] + 1 :]
