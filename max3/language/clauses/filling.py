"""Make a question and its short answer into a statement: "where does Jo live" and "Lisbon", "Jo lives in Lisbon"."""

import re

from max3.language import lexicon, load
from max3.language.clauses import AUXILIARIES, KIND, WH
from max3.language.clauses.interrogatives import Wants, interrogative
from max3.language.clauses.inversion import COPULAS, HELPERS, uninverted
from max3.language.clauses.tokens import Phrase, Word, bare, content, find, key_at, keys, opens, phrase, tokens, written
from max3.language.clauses.verbs import find_verb, is_past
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
    wants, _, rest = interrogative(bare(tokens(question)))
    return written(uninverted(rest, wants).subject)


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
        value = f"{'in' if wants == 'where' else _before_a_time(value)} {value}"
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


def _before_a_time(value: str) -> str:
    return next((word for word, pattern in BEFORE_A_TIME.items() if pattern.search(value)), "in")
