"""Questions that go on about what was looked up, which the graph may not have taken in yet."""

from max3.language.asks import SUBJECT, of_statements, tokens
from max3.language.templates import Said
from max3.language.words import FUNCTION_WORDS

PERSONS, THINGS = frozenset({"he", "she", "him", "his", "her"}), frozenset({"it", "its", "they", "them", "their"})
POSSESSIVES = frozenset({"his", "her", "its", "their"})


def with_name(question: str, name: str) -> str | None:
    """With the name for its first pronoun. "It" counts only in an ask for a fact, and so not in "is it raining"."""
    said = Said.of(question)
    for n, word in enumerate(said.words):
        asked = tokens((*said.words[:n], SUBJECT, *said.words[n + 1 :]))
        if word in PERSONS or (word in THINGS and of_statements().of(asked)):
            (start, end), is_owner = said.spans[n], word in POSSESSIVES and n + 1 < len(said.words)
            return said.text[:start] + name + "'s" * is_owner + said.text[end:]
        if word not in FUNCTION_WORDS and not of_statements().knows(word):
            break  # the pronoun may be for this: "when did Einstein publish his theory"
    return None
