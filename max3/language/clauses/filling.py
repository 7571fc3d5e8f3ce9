"""Make a question and its short answer into a statement: "where does Jo live" and "Lisbon", "Jo lives in Lisbon"."""

import re

from max3.language import lexicon, load
from max3.language.clauses import AUXILIARIES, KIND, WH
from max3.language.clauses.interrogatives import Wants, interrogative
from max3.language.clauses.inversion import COPULAS, HELPERS, uninverted
from max3.language.clauses.nouns import is_name
from max3.language.clauses.tokens import Phrase, Word, bare, content, find, key_at, keys, opens, phrase, tokens, written
from max3.language.clauses.verbs import CLEAR, find_verb, is_past
from max3.language.words import CLASS

DATA = load("curiosity")
PLACING = CLASS.places | KIND.prepositions | frozenset(DATA["words"]["placing"].split())
TRUE_THAT = "is it true that"
BEFORE_A_TIME = {
    "at": re.compile(r"^(\d\d?([:.]\d\d| ?[ap]m|$)|noon|midnight|half|quarter)|clock$", re.IGNORECASE),
    "on": re.compile(r"days?\b|\b\d\d?(?!\d)|^the ", re.IGNORECASE),
}


def wanted_by(question: str) -> Wants:
    return interrogative(bare(tokens(question)))[0]


def subject_of(question: str) -> str:
    """What "it" or "she" would mean in an answer."""
    words = bare(tokens(question))
    if opens(words, TRUE_THAT):
        claim = words[len(TRUE_THAT.split()) :]
        return written(claim[: _verb_after_subject(claim) or 0])
    wants, _, rest = interrogative(words)
    return written(uninverted(rest, wants).subject)


def outright(question: str) -> str:
    """An embedded question as a direct one: "what band Jo is in" gives "what band is Jo in". Any other is unchanged."""
    words = bare(tokens(question))
    start = _start_of_embedded(words)
    if not start or not (at := _verb_after_subject(words[start:])):
        return question
    opening = words[:start] if words[0].key in WH else ()
    subject, (verb, *tail) = words[start : start + at], _spelt_out(words[start + at :])
    is_main = verb.key in KIND.have and not (tail and (is_past(tail[0].key) or tail[0].key in ("been", "got", "not")))
    if verb.key in AUXILIARIES and not is_main:
        return written((*opening, verb, *subject, *tail))
    if any(word.key in AUXILIARIES for word in tail):  # "what Disney films are for children"
        return question
    base = "have" if is_main else lexicon.base_form(verb.key)
    helper = "did" if verb.key == "had" or is_past(verb.key) else "do" if base == verb.key else "does"
    return written((*opening, *phrase(helper), *subject, *phrase(base), *tail))


def _start_of_embedded(words: Phrase) -> int | None:
    """Where a subject follows the interrogative and its category, with no verb between."""
    first = key_at(words, 0)
    if opens(words, TRUE_THAT):
        return len(TRUE_THAT.split())
    if first in ("where", "when", "why", "if", "whether"):
        return None if key_at(words, 1) in HELPERS | KIND.prepositions | {"else", "exactly", "not"} else 1
    least = 3 if opens(words, "how many") else 2 if first in ("which", "whose") else 1
    for n, word in enumerate(words[1:] if first in WH else (), 1):
        if word.key in KIND.subjects | KIND.possessives | {"the"} or is_name(word):
            return n if n >= least else None
        is_verb = is_past(word.key) or (word.key.endswith("s") and lexicon.is_mostly(word.key, "verb"))
        if first == "who" or is_verb or word.key in HELPERS | KIND.prepositions - {"of"} or word.key == "come":
            break
    return None


def _verb_after_subject(clause: Phrase) -> int | None:
    """Where a statement's verb is."""
    if key_at(clause, 0) in KIND.subjects:
        return 1 if clause[1:] and (clause[1].key in HELPERS or lexicon.is_at_times(clause[1].key, "verb")) else None
    at = next((n for n, word in enumerate(clause) if not is_name(word)), len(clause))
    key = key_at(clause, at)
    if at and key not in ("'s", "and", "of"):
        is_finite = is_past(key) or (key.endswith("s") and lexicon.is_at_times(key, "verb"))
        return at if key in AUXILIARIES or is_finite else None
    found = find_verb(clause)
    return found.at if found and found.score > CLEAR else None


def filled(question: str, value: str) -> str:
    words = bare(tokens(question))
    wants, _, rest = interrogative(words)
    made = _filled(words[: len(words) - len(rest)], rest, wants, value) if key_at(words, 0) in WH and rest else None
    return made or str(DATA["questions"]["fallback"].format(question=written(words), value=value))


def _filled(opening: Phrase, rest: Phrase, wants: Wants, value: str) -> str | None:
    subject = uninverted(rest, wants).subject
    if not subject or (rest[0].key not in HELPERS and len(opening) > 1):  # "who wrote Dune", "which bus goes to town"
        return f"{value} {written(_spelt_out(rest))}" if wants in ("who", "what") else None
    if not (parts := _in_order(rest, subject)):
        return None
    head, tail = parts
    first, is_placed = key_at(tokens(value), 0), key_at(tail, len(tail) - 1) in KIND.prepositions
    if wants == "how" and len(opening) == 1 and keys(subject) in (("i",), ("you",), ("we",)):
        return str(DATA["questions"]["method"].format(deed=written(rest[2:]), value=value))
    if wants in ("where", "when") and first not in PLACING and not is_placed:
        value = f"{_before_a_place(head[-1], value) if wants == 'where' else _before_a_time(value)} {value}"
    elif wants == "why" and first not in ("because", "to", "so", "for"):
        value = f"because {value}"
    elif wants == "age" and not value.endswith("old"):
        value += " old" if value.endswith(("years", "months")) else " years old"
    elif opens(opening, "how many") and not set(keys(opening[2:])) & set(keys(tokens(value))):
        value = f"{value} {written(opening[2:])}".strip()
    elif opens(opening, "how") and len(opening) == 2 and head[-1].key in KIND.be and not tail:  # "how tall is it"
        value += "" if opening[1].key in ("much", "far", *keys(tokens(value))) else f" {opening[1].text}"
    is_object = wants in ("what", "who", "amount") and head[-1].key not in AUXILIARIES - KIND.have and not is_placed
    pieces = (head, value, tail) if is_object and key_at(tail, 0) in KIND.prepositions else (head, tail, value)
    return " ".join(filter(None, (piece if isinstance(piece, str) else written(piece) for piece in pieces)))


def affirmed(question: str, is_so: bool) -> str:
    """The statement that a yes or a no makes."""
    words, made = bare(tokens(question)), None
    subject = uninverted(words, "whether").subject[: len(words) - 2]  # at least one word is said of it
    if opens(words, TRUE_THAT):
        claim = words[len(TRUE_THAT.split()) :]
        made = written(claim) if is_so else _denied(claim)
    elif subject and (at := find(words, keys(subject))):
        head, tail = _stated(words[0], subject, words[at + len(subject) :], is_so)
        made = written(head + tail)
    return made or filled(written(words), "yes" if is_so else "no")


def _in_order(rest: Phrase, subject: Phrase) -> tuple[Phrase, Phrase] | None:
    if (at := find(rest, keys(subject))) is None:
        return None
    tail = rest[at + len(subject) :]
    if not at:  # "where my keys are"
        return subject + _spelt_out(tail[:1]), tail[1:]
    if rest[0].key in COPULAS and tail and tail[-1].key not in KIND.prepositions and _goes_on(subject, tail):
        subject, tail = subject + tail, ()
    return _stated(rest[0], subject, tail)


def _stated(helper: Word, subject: Phrase, tail: Phrase, is_so: bool = True) -> tuple[Phrase, Phrase]:
    """Up to the verb, and what follows it: "does | Jo | live here" gives "Jo lives" and "here"."""
    if is_so and helper.key in KIND.do and tail:
        return (*subject, _conjugated(tail[0], helper.key)), tail[1:]
    return subject + _spelt_out((helper,)) + phrase("" if is_so else "not"), tail


def _goes_on(subject: Phrase, tail: Phrase) -> bool:
    """As in "the key | to the shed" and "the tallest | building"."""
    return tail[0].key in KIND.prepositions or (subject[0].key == "the" and lexicon.is_mostly(subject[-1].key, "adj"))


def _spelt_out(words: Phrase) -> Phrase:
    return phrase("is") + words[1:] if key_at(words, 0) == "'s" else words


def _conjugated(verb: Word, helper: str) -> Word:
    text = verb.key
    root = re.sub(r"(?<=[^aeiou])y$", "ie", text)
    if helper == "did":
        text = DATA["pasts"].get(text) or root.removesuffix("e") + "ed"
    elif helper == "does":
        text = "has" if text == "have" else root + ("es" if text.endswith(("s", "sh", "ch", "x", "o")) else "s")
    return Word(text, text)


def _denied(claim: Phrase) -> str | None:
    at = next((n for n, word in enumerate(claim) if n and word.key in COPULAS), None)
    if at:
        return written(claim[: at + 1] + phrase("not") + claim[at + 1 :])
    if not (verb := find_verb(claim)) or not content(claim[: verb.at]):
        return None
    key = claim[verb.at].key
    helper = "did" if is_past(key) else "does" if key.endswith("s") else "do"
    return written(claim[: verb.at] + phrase(f"{helper} not {lexicon.base_form(key)}") + claim[verb.at + 1 :])


def _before_a_place(verb: Word, value: str) -> str:
    is_employer = verb.key in DATA["questions"]["employed"].split() and not lexicon.is_a(value.lower(), "location", 3)
    return "at" if is_employer else "in"


def _before_a_time(value: str) -> str:
    return next((word for word, pattern in BEFORE_A_TIME.items() if pattern.search(value)), "in")
