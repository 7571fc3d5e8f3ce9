"""Whether something a person said answers what they ask. Similar is not enough: a cat's name says nothing of a dog."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from max3.language.words import CLASS, FUNCTION_WORDS, UNSPACED, Words, is_number, stem, terms, words_of

LIGHT = frozenset(map(stem, CLASS.light))
VAGUE = LIGHT | set(map(stem, ("happen", "talk", "discuss", "write", "note", "conversation", "up", "decide")))
DETERMINERS = CLASS.possessives | {"the"}
PIECE = 3  # letters
PICTURES = re.compile("[\u3400-\u9fff\u2600-\u27bf\U0001f300-\U0001faff]")  # Han and emoji: each can be a word
UNSPACED_SHARE = 0.4  # pairs of characters also span the words of a question, so they can't all be required


def search_terms(text: str) -> list[str]:
    """What full-text search matches. Only English is stemmed, so words in other scripts also count in pieces."""
    found = terms(words_of(text))
    if text.isascii():
        return found
    foreign = [term for term in found if len(term) > PIECE and not term.isascii()]
    pieces = [term[n : n + PIECE] for term in foreign for n in range(len(term) - PIECE + 1)]
    return found + pieces + PICTURES.findall(text)


def is_foreign(text: str) -> bool:
    """Whether it is mostly in another script."""
    words = words_of(text)
    return 2 * sum(not word.isascii() for word in words) > len(words)


def topic(question: Words) -> set[str]:
    """The terms that an answer must have."""
    found = set(terms(question))
    return found - LIGHT or found - {stem("know"), stem("tell"), stem("remember")}


def is_unspaced(wanted: set[str]) -> bool:
    return any(map(UNSPACED.match, wanted))


def answers(question: Words, statement: Words) -> bool:
    wanted, said = topic(question), set(terms(statement))
    if is_unspaced(wanted):
        return len(wanted & said) >= UNSPACED_SHARE * len(wanted)
    if not wanted or not wanted <= said:
        return False
    is_unreal = CLASS.unreal.intersection(statement[:2]) and {"wish", "would", "d"}.intersection(statement)
    if is_unreal and CLASS.unreal.isdisjoint(question):
        return False
    if runs_the_other_way(question, statement):
        return False
    return _has_the_kind_of_answer(question, statement) and _is_about_the_asker(question, statement, wanted)


def runs_the_other_way(question: Words, statement: Words) -> bool:
    """That Anna likes Tom says nothing of who Tom likes."""
    said = list(pairwise(map(stem, statement)))
    for helper, doer, verb in zip(question, question[1:], question[2:], strict=False):
        if helper in ("does", "did") and (stem(verb), stem(doer)) in said and (stem(doer), stem(verb)) not in said:
            return True
    return False


def _has_the_kind_of_answer(question: Words, statement: Words) -> bool:
    pairs = set(pairwise(question))
    if {"where", "wheres"}.intersection(question):
        return not CLASS.places.isdisjoint(statement)
    if {"when", "whens"}.intersection(question) or pairs & {("what", "time"), ("what", "date"), ("what", "day")}:
        return any(word in CLASS.times or word in CLASS.ordinals or is_number(word) for word in statement)
    if ("how", "old") in pairs:
        before_an_age = ("is", "s", "am", "m", "im", "hes", "shes", "turned", "aged", "are", "was")
        return "old" in statement or any(a in before_an_age and is_number(b) for a, b in pairwise(statement))
    if pairs & {("how", "many"), ("how", "much"), ("how", "long")} or "number" in question:
        return any(map(is_number, statement))
    return True


def _phrases_after(words: Words, starts: frozenset[str], stops: frozenset[str]) -> Iterator[set[str]]:
    for n, word in enumerate(words):
        if word in starts:
            yield set(terms(tuple(takewhile(lambda later: later not in stops, words[n + 1 :]))))


def _is_about_the_asker(question: Words, statement: Words, wanted: set[str]) -> bool:
    """My mum's favourite flower is not my favourite flower, and where my sister lives is not where I do."""
    asked = set(terms(question))
    for owner, mark, owned in zip(statement, statement[1:], statement[2:], strict=False):
        is_strangers = mark == "s" and owner not in FUNCTION_WORDS and stem(owner) not in asked
        if is_strangers and stem(owned) in wanted and not {"who", "whose"}.intersection(question):
            return False
    if (CLASS.speaker - {"me", "us"} | CLASS.possessives).isdisjoint(question):
        return True
    verbs = frozenset(word for word in statement if word.endswith("s") and word[:-1] in CLASS.verbs)
    things = _phrases_after(statement, DETERMINERS, FUNCTION_WORDS | verbs)
    doings = _phrases_after(statement, CLASS.speaker, CLASS.reporting | CLASS.possessives | {"he", "she", "his", "her"})
    is_impersonal = (CLASS.speaker | CLASS.possessives).isdisjoint(statement) and CLASS.speaker.isdisjoint(question)
    return any(phrase & wanted for phrase in (*things, *doings)) or (is_impersonal and stem(statement[0]) in wanted)
