"""What a question is about, and when two wordings are one question."""

import hashlib
from typing import Literal, NamedTuple

from max3.language import lexicon
from max3.language.clauses import CLOSED, KIND
from max3.language.clauses.interrogatives import interrogative
from max3.language.clauses.nouns import is_name
from max3.language.clauses.tokens import Phrase, bare, content, has_any, keys, tokens, written
from max3.language.templates import Grammar, Said
from max3.language.words import stem

GRAMMAR = Grammar("topics")
LONGEST_TOPIC = 4  # words
ARTICLES = ("a", "an", "the")
INDEFINITE = ("anything", "something", "anyone", "someone", "anywhere", "somewhere", "things")
MINE = KIND.speaker | {"my", "our"}
TELLING = KIND.anaphors | KIND.possessives | KIND.prepositions - {"of"} | {"not", "you"}  # each changes the question


class Topic(NamedTuple):
    kind: Literal["word", "person", "thing"]
    name: str  # as it was typed, without "a"


def topic_of(question: str) -> Topic | None:
    """If it asks only what a word means, or who or what something is."""
    for intent, slots in GRAMMAR.readings(Said.of(question)):
        words = bare(tokens(slots["x"]))
        article = words[0].key if len(words) > 1 and words[0].key in ARTICLES else ""
        name = words[bool(article) :]
        if not name or len(name) > LONGEST_TOPIC or not CLOSED.isdisjoint(keys(name)):
            continue
        if intent != "word" and (name[-1].key == "like" or name[0].key in INDEFINITE):  # "what is Oslo like"
            continue
        is_proper = name[0].text[0].isupper() and name[-1].text[0].isupper()
        if intent == "word":
            return Topic("word", written(name))
        if intent == "person" and not article and (_is_a_full_name(name) or (is_name(name[0]) and is_name(name[-1]))):
            return Topic("person", written(name))
        if is_proper and all(map(is_name, name)) and article in ("", "the"):
            return Topic("thing", written(words))
        if intent != "person" and article != "the" and ((article and intent == "thing") or _is_strange(name)):
            return Topic("word", written(name))
    return None


def _is_a_full_name(words: Phrase) -> bool:
    """Even in lower case, as "coming tonight" and "taller" are not."""
    return len(words) == 2 and all(lexicon.is_mostly(word.key, "noun") for word in words)


def _is_strange(words: Phrase) -> bool:
    """A name among other words, as in "Oslo weather", doesn't make a term of them."""
    unnamed = [word for word in words if len(words) == 1 or not word.text[0].isupper()]
    return any(word.key.isalpha() and not lexicon.is_common(word.key) for word in unnamed)


def gist(question: str) -> str:
    """Equal for "what's a quokka" and "define quokka". It is a digest, so it can be kept when the words may not."""
    if topic := topic_of(question):
        parts = ["about", *map(stem, content(tokens(topic.name)))]
    else:
        words = bare(tokens(question))
        parts = [interrogative(words)[0], "past" * has_any(words, KIND.past_auxiliaries)]
        for word in words:
            parts += ["me"] if word.key in MINE else [word.key] if word.key in TELLING else map(stem, content((word,)))
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:24]
