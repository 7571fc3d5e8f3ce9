"""What a question is about. That, and never the question, is what a source may be sent."""

import re
from typing import NamedTuple

from max3.language import lexicon
from max3.language.clauses import CLOSED
from max3.language.templates import Grammar, Said
from max3.language.topics import ARTICLES, topic_of

GRAMMAR = Grammar("subjects")
WORDS = {name: frozenset(words.split()) for name, words in GRAMMAR.data["words"].items()}
QUOTED = re.compile(r"[\"“]([^\"“”]+)[\"”]")
OWNER = re.compile(r"['’]s$")
LONGEST_SUBJECT = 10  # words. More is a sentence, and may say anything


class Subject(NamedTuple):
    name: str = ""
    is_public: bool = False  # it sounds like a matter of public record, and not like a neighbour or the kettle
    is_word: bool = False


def subject_of(question: str, *, is_given: bool = False) -> Subject:
    """If it `is_given`, as in "look up black holes", words that ask nothing are themselves the subject."""
    found = _subject(question, is_given)
    return found if len(found.name.split()) <= LONGEST_SUBJECT else Subject()


def _subject(question: str, is_given: bool) -> Subject:
    said = Said.of(question)
    topic, reading = topic_of(question), next(GRAMMAR.readings(said), None)
    if quoted := QUOTED.search(question):
        return Subject(quoted[1].strip(" ,.?"), True, bool(topic and topic.kind == "word"))
    if is_given and not reading and said.words and (said.words[0] not in CLOSED or said.words[0] in ARTICLES):
        if topic and topic.kind == "word" and not _name_in(said, 0):
            return Subject(topic.name, True, True)
        return Subject(_without_article(said), True)
    if topic:
        is_lone_name = topic.kind == "person" and " " not in topic.name
        is_bare = topic.name.islower() and any(said.typed(*core) == topic.name for core in said.cores())  # "text joe"
        return Subject(_without_article(Said.of(topic.name)), not is_lone_name and not is_bare, topic.kind == "word")
    if reading and reading.intent == "public":
        name = _without_article(Said.of(reading.slots["x"]))
        return Subject(name, not any(OWNER.search(word) for word in name.split()) or not name.islower())
    if name := _name_in(said, 1):
        return Subject(name, " " in name or _is_of_record(name))
    if reading:
        return Subject(_without_article(Said.of(reading.slots["x"])))
    start, end = next(iter(said.cores()), (0, 0))
    return Subject(" ".join(said.typed(n, n + 1) for n in range(start, end) if said.words[n] not in CLOSED))


def _without_article(said: Said) -> str:
    """A capital keeps it, as in "The Hobbit"."""
    if not said.words:
        return ""
    return said.typed(int(len(said.words) > 1 and said.typed(0, 1) in ARTICLES), len(said.words))


def _name_in(said: Said, start: int) -> str:
    """The longest run of capitalised words, and the last of those."""
    runs: list[range] = []
    for n in range(start, len(said.words)):
        word = said.typed(n, n + 1)
        is_named = word[0].isupper() and OWNER.sub("", word).casefold() not in WORDS["unnamed"]
        if runs and runs[-1].stop == n and said.text[said.spans[n - 1][1] : said.spans[n][0]] == "-":  # "Ki-moon"
            runs.append(range(runs.pop().start, n + 1))
        elif is_named and said.words[n] not in CLOSED:
            is_joined = runs and WORDS["inside"].issuperset(said.words[runs[-1].stop : n])
            runs.append(range(runs.pop().start if is_joined else n, n + 1))
    longest = max(reversed(runs), key=len, default=None)
    return OWNER.sub("", said.typed(longest.start, longest.stop)) if longest else ""


def _is_of_record(name: str) -> bool:
    """The dictionary has it as the name of a place or a thing. A first name may be anyone's."""
    senses = lexicon.senses(key := name.casefold(), "noun")
    return bool(senses) and lexicon.synset(senses[0]).is_name and not lexicon.is_a(key, "person", depth=3)
