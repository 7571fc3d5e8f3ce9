"""The words of a claim: as a statement or a question, negated or not, and in its parts."""

from collections.abc import Iterator, Sequence

from max3.events.cognition import Verdict
from max3.language.patterns import Templates
from max3.language.words import CLASS, Words

TEMPLATES = Templates("claims")
OPENINGS: dict[str, str] = TEMPLATES.data["openings"]
CAVEATS: dict[str, str] = TEMPLATES.data["caveats"]
IDLE, WEIGHTY, PAST = (frozenset(TEMPLATES.data["words"][name].split()) for name in ("idle", "weighty", "past"))
LONGEST_SUBJECT = 10  # words
UNCHECKED = "I can't check the rest"
BE, DO = frozenset({"is", "are", "was", "were"}), frozenset({"do", "does"})
_STEMS = {"isn": "is", "aren": "are", "wasn": "was", "weren": "were", "doesn": "does", "don": "do", "didn": "did"}
_STEMS |= {"hasn": "has", "haven": "have"}
_DENIALS = [("it", "is", *how, "that") for how in (("not", "true"), ("false",), ("untrue",), ("not", "the", "case"))]
# No subject ends with one of the first, nor just before one of the second.
_UNFINISHED, _ONGOING = CLASS.articles | {"of", "in", "than", "and", "not"}, frozenset({"of", "than", "and", "s"})
_BEFORE_NOT = CLASS.auxiliaries | IDLE | {"and", "but", "or"}
OPPOSITE: dict[Verdict, Verdict] = {"supports": "refutes", "refutes": "supports"}


def spelt_out(words: Words) -> Words:
    """With "isn't" as "is not", and without the words that only stress it."""
    found: list[str] = []
    for word, after in zip(words, (*words[1:], ""), strict=True):
        if word in _STEMS and after == "t":
            found += [_STEMS[word], "not"]
        elif word.endswith("t") and word[:-1] in _STEMS:
            found += [_STEMS[word[:-1]], "not"]
        elif word == "not" and found[1:] and found[-1] not in _BEFORE_NOT and BE & set(found[1:-1]):
            found += ["but", "not"]  # "it is Ottawa, not Toronto"
        elif word != "t" or found[-1:] != ["not"]:
            found.append(word)
    is_named = found[-1] in IDLE or not {"opposite", "synonym", "antonym", "means"}.isdisjoint(found)
    return tuple(word for n, word in enumerate(found) if is_named or not n or word not in IDLE)


def as_question(words: Words) -> Words:
    """Turns "Paris is in France" into "is Paris in France"."""
    verb = next((n for n, word in enumerate(words) if n and word in BE), None)
    return ("does", *words) if verb is None else (words[verb], *words[:verb], *words[verb + 1 :])


def as_statements(words: Words) -> Iterator[Words]:
    """What it may be stating. Nothing marks where a question's subject ends, so each place is tried."""
    first, rest = words[0], words[1:]
    if first in DO and "not" not in rest:
        yield rest
    elif first in CLASS.auxiliaries:
        cuts = (
            n
            for n in range(min(len(rest) - 1, LONGEST_SUBJECT), 0, -1)
            if rest[n - 1] not in _UNFINISHED and rest[n] not in _ONGOING
        )
        yield from ((*rest[:n], first, *rest[n:]) for n in cuts)
    else:
        yield words
        if BE.isdisjoint(words):  # "Sydney's the capital"
            yield from ((*words[:n], "is", *words[n + 1 :]) for n, word in enumerate(words) if word == "s")


def affirmative(words: Words) -> Words | None:
    """What a negative statement denies. None if it has no negation, or one whose reach is in doubt."""
    for denial in _DENIALS:
        if words[: len(denial)] == denial:
            return words[len(denial) :] or None
    if words.count("not") + words.count("no") != 1 or words[0] in ("all", "every"):
        return None
    n = words.index("not" if "not" in words else "no")
    if words[n] == "no":  # "shares no border with"
        return (*words[:n], "a", *words[n + 1 :]) if {"border", "frontier"} & set(words[n + 1 : n + 3]) else None
    if n < 2 or words[n - 1] not in CLASS.auxiliaries:
        return None
    return (*words[: n - (words[n - 1] in DO)], *words[n + 1 :])


def combined(verdicts: Sequence[Verdict]) -> Verdict:
    """Of claims joined by "and"."""
    if "supports" in verdicts or "partial" in verdicts:
        return "supports" if set(verdicts) == {"supports"} else "partial"
    return "refutes" if "refutes" in verdicts else "uncertain"
