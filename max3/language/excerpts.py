"""Which lines of a passage answer a question. Being similar is not enough: a cat's name says nothing of a dog."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from max3.language import lexicon
from max3.language.needs import ASPECTS, DISPENSABLE, MOSTLY, Needs, Term, plain_words
from max3.language.words import CLASS, FUNCTION_WORDS, Words, stem, terms, words_of

# What a term counts for, by where it is found, and when it is found in other words.
IN_LINE, IN_CONTEXT, IN_PASSAGE, REWORDED = 1.0, 0.9, 0.5, 0.8
MOST_LINES = 200  # of one passage: only a pasted log has more
SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b(?:Dr|Mr|Ms|St|No|no)\.)(?<!\bMrs\.)\s+(?=[^a-z])|(?<=[。！？])"
)
BULLET = re.compile(r"\s*(?:[-•] |\d+\. )?")
PHRASE_END = re.compile(r"[:;,.()–—=]| - ")
POINTING_BACK = frozenset(
    {"it", "its", "he", "she", "they", "his", "her", "their", "this", "that", "them", "hes", "shes"}
)


class Excerpt(NamedTuple):
    text: str
    context: str  # what it is understood under: headings, the item above it, a question that it follows
    passage: str


class Fit(NamedTuple):
    strength: float  # from 0 to 1
    missing: tuple[Term, ...]  # what it would have to say in other words, for meaning to judge
    is_by_context: bool  # the line itself has none of the question's terms


def excerpts_of(passage: str, context: str) -> Iterator[Excerpt]:
    """Each sentence. An item takes along those indented under it, and a sentence the one that its "it" leans on."""
    lines, asked = [line for line in passage.split("\n") if line.strip()][:MOST_LINES], ""
    for n, line in enumerate(lines):
        above = [other for other in lines[:n] if _depth(other) < _depth(line)][-1:] or lines[: min(n, 1)] * _has_title(
            lines
        )
        sentences = [part for part in SENTENCE_END.split(BULLET.sub("", line, count=1)) if part]
        if below := list(takewhile(lambda other: _depth(other) > _depth(line), lines[n + 1 :])):  # noqa: B023
            yield Excerpt(in_one_line([line, *below]), "\n".join([context, *above]), passage)
        start = 0
        for end, sentence in enumerate(sentences):
            start = start if not asked and not POINTING_BACK.isdisjoint(words_of(sentence)[:4]) else end
            if sentence.endswith(("?", "？")):
                asked = sentence
                continue
            yield Excerpt(sentence, "\n".join([context, *above, asked]), passage)
            if start < end:
                yield Excerpt(
                    f"{sentences[start]}{' …' * (end - start > 1)} {sentence}", "\n".join([context, *above]), passage
                )
            asked = ""


def in_one_line(lines: list[str]) -> str:
    items = [BULLET.sub("", line, count=1) for line in lines]
    return " ".join(item if item.endswith((*".!?:;,",)) else f"{item};" for item in items).rstrip(";")


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def _has_title(lines: list[str]) -> bool:
    return len(lines[0].split()) <= 3 and lines[0][0].isalpha() and not PHRASE_END.search(lines[0])


def fit(needs: Needs, excerpt: Excerpt) -> Fit | None:
    line, context, passage = (_mentions(needs, text) for text in (excerpt.text, excerpt.context, excerpt.passage))
    said, strengths = words_of(excerpt.text), {}
    for term in needs.terms:
        places = ((IN_LINE, line), (IN_CONTEXT, context), (IN_PASSAGE, passage))
        strengths[term] = max(weight * found.get(term, 0) for weight, found in places)
        if term.role == "sort" and any(_is_a(word, term.word) for word in said):
            strengths[term] = IN_LINE
    missing = tuple(term for term, strength in strengths.items() if strength <= IN_PASSAGE * (term.role != "thing"))
    if any(term.role == "thing" for term in missing) or max(strengths.values()) <= IN_PASSAGE:
        return None
    far = [term for term in needs.terms if term.role == "thing" and strengths[term] <= IN_PASSAGE]
    if far and ("\n" in excerpt.passage or not needs.is_personal or len(far) > 1):
        return None  # the lines of a list are about different things
    if not needs.is_lookup and (not _holds_an_answer(needs, excerpt, said) or _runs_the_other_way(needs.words, said)):
        return None
    return Fit(sum(strengths.values()) / len(strengths), missing, not line)


def _is_a(word: str, sort: str) -> bool:
    meanings = lexicon.senses(word, "noun")[:1] if word not in FUNCTION_WORDS else []
    return any(not lexicon.ancestors(sense).isdisjoint(lexicon.senses(sort, "noun")) for sense in meanings)


@lru_cache(32)  # every sentence of a passage asks about the same context
def _mentions(needs: Needs, text: str) -> dict[Term, float]:
    found: dict[Term, float] = {}
    asked = {term.stem for term in needs.terms}.union(terms(needs.words), *(term.alike for term in needs.terms))
    for phrase in (phrase for line in text.split("\n") for phrase in PHRASE_END.split(line)):
        words = plain_words(phrase)
        for n, root in enumerate(map(stem, words)):
            is_title = words[n] == "dr" and "dr" not in needs.words  # a dentist may have it too
            for term in needs.terms if root in asked and not is_title else ():
                if (root == term.stem or root in term.alike) and not _is_another(needs, term, phrase, words, n, asked):
                    found[term] = max(found.get(term, 0), 1 if root == term.stem else REWORDED)
    return found


def _is_another(needs: Needs, term: Term, phrase: str, words: Words, n: int, asked: set[str]) -> bool:
    """Tom's passport is not my passport, and nor is a passport photo."""
    if needs.is_lookup or term.role != "thing":
        return False
    start = n
    while start and stem(words[start - 1]) in asked and words[start - 1] not in FUNCTION_WORDS:
        start -= 1
    owner = words[start - 2] if start > 1 and words[start - 1] == "s" else None
    if owner and owner not in FUNCTION_WORDS | CLASS.times and stem(owner) not in asked and "my" in needs.words:
        return True
    after = words[n + 1] if n + 1 < len(words) else "the"
    if not term.is_head or after in FUNCTION_WORDS | ASPECTS | CLASS.times | CLASS.places or stem(after) in asked:
        return False
    is_name = (
        not lexicon.is_common(term.word) or after.capitalize() in phrase or term.word.capitalize() in phrase.strip()[1:]
    )
    return not is_name and after.isalpha() and lexicon.share(after, "noun") > (1 + MOSTLY) / 2


def _holds_an_answer(needs: Needs, excerpt: Excerpt, said: Words) -> bool:
    first = needs.terms[0]
    is_on_a_map = len(needs.terms) == 1 and _is_a(first.word, "location") and not lexicon.is_common(first.word)
    if is_on_a_map and not needs.is_personal and terms(said)[:1] != [first.stem]:
        return False  # a trip to Lisbon doesn't say where that is
    if needs.looks:
        label = excerpt.context.strip().rpartition("\n")[2]  # "Stopcock:" may stand on the line above
        is_alone = excerpt.text == excerpt.passage.rstrip()
        label, text = needs.masked(label), needs.masked(excerpt.text)
        return bool(needs.looks.search(text) or (is_alone and _starts_in(needs.looks, label, text)))
    if needs.words[0] in CLASS.auxiliaries:
        return True
    if not set(terms(said)) - set(terms(needs.words)) - DISPENSABLE:
        return False
    if len(needs.terms) > 1 or needs.terms[0].role != "thing":
        return True
    # "What is the alarm?" needs a line that is about it, not one that has it in passing.
    wanted = needs.terms[0].alike | {needs.terms[0].stem}
    return wanted.isdisjoint(terms(said)) or not wanted.isdisjoint(terms(said)[: 3 if needs.is_personal else 1])


def _runs_the_other_way(question: Words, statement: Words) -> bool:
    """That Anna likes Tom says nothing of who Tom likes."""
    said = list(pairwise(map(stem, statement)))
    for helper, doer, verb in zip(question, question[1:], question[2:], strict=False):
        if helper in ("does", "did") and (stem(verb), stem(doer)) in said and (stem(doer), stem(verb)) not in said:
            return True
    return False


def _starts_in(looks: re.Pattern[str], label: str, text: str) -> bool:
    return any(found.end() > len(label) + 2 for found in looks.finditer(f"{label}: {text}"))


def is_opposite(word: str, other: str) -> bool:
    """To an embedding, opening and closing are much the same."""
    opposites = (sense for meaning in lexicon.senses(word, "verb") for sense in lexicon.synset(meaning).opposites)
    return any(stem(other) in map(stem, lexicon.synset(sense).words) for sense in opposites)
