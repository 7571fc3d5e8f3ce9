"""The opening of a question, which says what sort of answer it wants."""

from typing import Literal

from max3.language import lexicon
from max3.language.clauses import AUXILIARIES, CLOSED, DATA, KIND, WH
from max3.language.clauses.nouns import is_being, is_name
from max3.language.clauses.tokens import Phrase, after, bare, content, first_of, key_at, opens, without
from max3.language.clauses.verbs import is_past

Wants = Literal["what", "who", "where", "when", "why", "how", "amount", "age", "often", "interval", "name", "whether"]
WANTS: dict[str, Wants] = {opening: wants for wants, openings in DATA["wants"].items() for opening in openings}
TAKES_A_CATEGORY = ("what", "which", "whose", "how many", "how much", "how")


def interrogative(words: Phrase) -> tuple[Wants, tuple[str, ...], Phrase]:
    """What is wanted, of what category, and the rest: "which | instrument | does Jo play"."""
    start, is_inverted = first_of(words, WH), key_at(words, 0) in AUXILIARIES
    if is_inverted or start == len(words):
        is_polar = is_inverted or opens(words, "if", "whether")
        return "whether" if is_polar else "what", (), after(words, [("if",), ("whether",)])
    opening = max((opening for opening in WANTS if opens(words[start:], opening)), key=len)
    lead = words[:start] if without(words[:start], KIND.prepositions) else ()  # the "in" of "in which year" is idle
    rest = words[start + len(opening.split()) :]
    if WANTS[opening] == "interval":
        return "interval", (), bare(lead + after(rest, [(link,) for link in KIND.interval_links]))
    is_embedded = opening == "how" and rest and (is_name(rest[0]) or is_being(rest[0].key))  # "how Jo takes her tea"
    end = _end_of_category(rest, opening) if opening in TAKES_A_CATEGORY and not is_embedded else 0
    return WANTS[opening], content(rest[:end]), bare(lead + rest[end:])


def _end_of_category(words: Phrase, opening: str) -> int:
    end = next((n for n in range(len(words)) if _ends_a_category(words, n)), len(words))
    is_verb = end == 1 and lexicon.is_mostly(words[0].key, "verb") and key_at(words, 1) not in AUXILIARIES
    return 0 if opening == "what" and is_verb else end  # "what happened"


def _ends_a_category(words: Phrase, n: int) -> bool:
    """A function word does, outside "kind of a dog", and so does the verb of "which bus goes to town"."""
    key, following = words[n].key, key_at(words, n + 1)
    if key in CLOSED and "of" not in (key, key_at(words, n - 1)):
        return True
    is_verb = lexicon.is_mostly(key, "verb") and (is_past(key) or key.endswith("s"))
    return n > 0 and is_verb and bool(following) and following not in AUXILIARIES
