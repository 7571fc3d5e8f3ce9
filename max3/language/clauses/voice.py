"""Say someone's words back to them."""

from max3.language import lexicon
from max3.language.clauses import AUXILIARIES, KIND
from max3.language.clauses.tokens import Phrase, Word, keys, phrase, tokens, written
from max3.language.clauses.verbs import is_past

TURNED = {
    "i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself", "we": "you", "us": "you",
    "our": "your", "ours": "yours", "ourselves": "yourselves", "you": "me", "your": "my",
}  # fmt: skip
PAST = {
    "is": "was",
    "are": "were",
    "am": "was",
    "has": "had",
    "have": "had",
    "does": "did",
    "do": "did",
    "can": "could",
}


def turned(text: str) -> str:
    """ "I am at my desk" becomes "you are at your desk"."""
    found, previous = [], ""
    for word in tokens(text):
        is_acronym = word.text.isupper() and len(word.text) > 1
        agreed = {"am": "are", "was": "were"}.get(word.key) if previous == "i" else None
        said = agreed or (None if is_acronym else TURNED.get(word.key))
        found.append(Word(said, word.key) if said else word)
        previous = previous if word.key in KIND.adverbs else word.key
    return written(found)


def formerly(relation: str) -> str:
    """ "lives in" becomes "used to live in"."""
    words: Phrase = tuple(word for word in tokens(relation) if word.key not in ("now", "currently", "still", "just"))
    said = keys(words)
    verb = next((n for n, key in enumerate(said) if key not in KIND.adverbs), None)
    if verb is None or (is_past(said[verb]) and said[verb] not in PAST) or said[verb] == "will":
        return relation
    if said[verb] in AUXILIARIES:
        return written(words[:verb] + phrase(PAST.get(said[verb], said[verb])) + words[verb + 1 :])
    return written(
        phrase("used to") + words[:verb] + phrase(lexicon.lemma(said[verb], "verb") or said[verb]) + words[verb + 1 :]
    )
