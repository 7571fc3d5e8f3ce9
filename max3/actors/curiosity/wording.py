"""The questions that the world's rows raise."""

from collections.abc import Sequence

from max3.language import lexicon, load
from max3.language.clauses import AUXILIARIES
from max3.language.clauses.verbs import is_past
from max3.language.clauses.voice import turned
from max3.language.phrasing import clause, listed, sentence

DATA = load("curiosity")
REPLIES: dict[str, str] = DATA["replies"]
REASONS: dict[str, str] = DATA["reasons"]
QUESTIONS = DATA["questions"]
SUBJECT, OBJECT = "\1", "\2"  # no name or relation has these
MOST_LIKENESSES = 2


def wh_question(subject: str, relation: str) -> str:
    """As in "what is the capital of Peru", "where is Acme located" and "what does Acme make"."""
    if label := noun_phrase(subject, relation):
        return f"what is {label}"
    verb, *rest = clause(relation, [SUBJECT], [OBJECT]).replace(SUBJECT, "").replace(OBJECT, "").split()
    if verb in AUXILIARIES and (rest or verb not in ("has", "have", "had")):
        helper = verb
        if verb in ("has", "have", "had") and not is_past(rest[0]):
            helper, rest = "did" if verb == "had" else "does", ["have", *rest]
    else:
        helper, rest = "did" if is_past(verb) else "does", [lexicon.base_form(verb), *rest]
    if len(rest) > 1 and rest[-1] in ("in", "at") and rest[-2] in QUESTIONS["placed"].split():
        return " ".join(["where", helper, subject, *rest[:-1]])
    return " ".join(["what", helper, subject, *rest])


def noun_phrase(subject: str, relation: str) -> str | None:
    """As in "the capital of Peru", if the relation is a noun."""
    is_noun = relation in QUESTIONS["named"] or clause(relation, [SUBJECT], [OBJECT]).startswith("the ")
    return f"the {relation} of {subject}" if is_noun else None


def whether(subject: str, relation: str, target: str) -> str:
    return str(QUESTIONS["whether"].format(claim=clause(relation, [subject], [target])))


def some(names: Sequence[str]) -> str:
    return listed(names[:MOST_LIKENESSES]) if names else QUESTIONS["others"]


def put_to_the_reader(asked: str, is_theirs: bool) -> str:
    """Only their own question changes person: "where did I park" is asked back as "where did you park"."""
    if is_theirs:
        asked = f" {turned(asked)} ".replace(" am you ", " are you ").replace(" was you ", " were you ").strip()
    return sentence(f"{asked}?")
