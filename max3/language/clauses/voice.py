"""Say someone's words back to them."""

from max3.language import lexicon
from max3.language.clauses import AUXILIARIES, DATA, KIND
from max3.language.clauses.tokens import Word, phrase, tokens, without, written
from max3.language.clauses.verbs import is_past

TURNED, PASTS = DATA["turned"], DATA["pasts"]
AFTER_YOU = {"am": "are", "was": "were"}


def turned(text: str) -> str:
    """Make "I am at my desk" into "you are at your desk"."""
    found, previous = [], ""
    for spelt, key in tokens(text):
        is_acronym = spelt.isupper() and len(spelt) > 1  # "US"
        if previous == "i" and key in AFTER_YOU:
            spelt = AFTER_YOU[key]
        found.append(Word(spelt if is_acronym else TURNED.get(key, spelt), key))
        previous = previous if key in KIND.adverbs else key
    return written(found)


def formerly(relation: str) -> str:
    """Make "lives in" into "used to live in"."""
    words = without(tokens(relation), KIND.present_adverbs)
    at = next((n for n, word in enumerate(words) if word.key not in KIND.adverbs), None)
    if at is None or is_past(verb := words[at].key) or verb == "will":
        return relation
    if verb in AUXILIARIES:
        return written(words[:at] + phrase(PASTS.get(verb, verb)) + words[at + 1 :])
    return written(phrase("used to") + words[:at] + phrase(lexicon.base_form(verb)) + words[at + 1 :])
