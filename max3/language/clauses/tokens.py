"""Words that keep their spelling, so that a clause can be said back as it was typed."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from max3.language.clauses import AUXILIARIES, DATA, KIND, PHRASES
from max3.language.words import words_of


class Word(NamedTuple):
    text: str
    key: str


Phrase = tuple[Word, ...]
COMMA, STOP, OWNS = Word(",", ","), Word(".", "."), Word("'s", "'s")
EDGES = re.compile(r"""^["“”‘'(\[]*(.*?)["“”'’)\]]*([,;:.!?…؟،]*)["“”'’)\]]*$""", re.DOTALL)
CODE = re.compile(r"(?=.*\d)(?=.*[^\W\d])")  # letters with digits: its "!" may be part of a password


def phrase(text: str) -> Phrase:
    """MAX's own words, which need no care."""
    return tuple(Word(word, word.lower()) for word in text.split())


def tokens(text: str) -> Phrase:
    """Contractions are opened up, hesitations dropped, and punctuation cut down to commas and stops."""
    found: list[Word] = []
    for piece in re.sub(r"\b(wi) (fi)\b", r"\1\2", text, flags=re.IGNORECASE).replace("—", " , ").split():
        edges = EDGES.match(piece)
        assert edges
        core, marks = edges.groups()
        if marks.startswith("!") and CODE.match(core):
            core, marks = core + marks.rstrip(".,"), ""
        words = _words(core)
        found += [*words, OWNS] if words and piece.endswith(("s'", "s’")) and piece[0] not in "'‘" else words
        if found and (marks or core in ("-", "–")) and found[-1].key not in KIND.titles | {",", "."}:
            found.append(STOP if set(marks) & set(".!?;") and marks != "..." else COMMA)
    said = ("", *keys(found), "")
    found = [piece for n, word in enumerate(found) for piece in _in_place(word, said[n], said[n + 2])]
    return tuple(_its(found))


def _in_place(word: Word, previous: str, following: str) -> Phrase:
    """Words that only their neighbours tell apart: "id" and "I'd", "the back door" and "came back"."""
    if word.key in DATA["nouns"] and previous in KIND.possessives | {"the", "a"}:
        return (Word(word.text, DATA["nouns"][word.key]),)
    if word.key in ("id", "ill") and (not previous or following in ("rather", "like", "love", "prefer", "be", "need")):
        return phrase("I would" if word.key == "id" else "I will")
    return (word,)


def _words(core: str) -> Phrase:
    plain = core.replace("’", "'")
    if opened := DATA["contractions"].get(plain.lower().replace("'", "")):
        return phrase(opened)
    host, _, clitic = plain.rpartition("'")
    if host and clitic.lower() in DATA["clitics"]:
        return (*_words(core[: len(host)]), *phrase(DATA["clitics"][clitic.lower()]))
    key = " ".join(words_of(core))
    return (Word(core, key or "and"),) if key or core == "&" else ()


def _its(words: list[Word]) -> Iterable[Word]:
    """Typed without an apostrophe, it is "it is" unless a noun and a verb follow: "its name is Bo"."""
    for n, word in enumerate(words):
        is_possessive = not AUXILIARIES.isdisjoint(keys(words[n + 2 : n + 4])) or (n and words[n - 1].key in KIND.be)
        yield from phrase("it 's") if word.key == "its" and not is_possessive else (word,)


def keys(words: Iterable[Word]) -> tuple[str, ...]:
    return tuple(word.key for word in words)


def written(words: Iterable[Word]) -> str:
    return "".join(
        word.text if word.key in ("'s", ",", ".") else f" {word.text}" for word in words if word.text
    ).strip()


def offsets(words: Phrase) -> list[int]:
    """Where each word starts in `written(words)`."""
    found, length = [], 0
    for word in words:
        length += bool(length and word.text and word.key not in ("'s", ",", "."))
        found.append(length)
        length += len(word.text)
    return found


def bare(words: Phrase) -> Phrase:
    """Without punctuation at either end."""
    while words and words[0] in (COMMA, STOP):
        words = words[1:]
    while words and words[-1] in (COMMA, STOP):
        words = words[:-1]
    return words


def find(words: Phrase, wanted: Sequence[str], start: int = 0) -> int | None:
    said = keys(words)
    return next((n for n in range(start, len(said)) if said[n : n + len(wanted)] == tuple(wanted)), None)


def after(words: Phrase, openings: Iterable[tuple[str, ...]]) -> Phrase:
    """Without any of these at its front. One that is followed by "is" or "'s" is a name: "Max is my dog"."""
    said = keys(words := bare(words))
    for opening in openings:
        following = said[len(opening) : len(opening) + 1]
        if said[: len(opening)] == opening and not (len(opening) == 1 and _is_subject(said[0], following)):
            return after(words[len(opening) :], openings)
    return words


def _is_subject(word: str, following: tuple[str, ...]) -> bool:
    is_name = word in ("max", "news", "note", "secret", "update", "morning", "list")
    is_verb = following in (("is",), ("'s",), ("has",), ("lives",), ("works",), ("likes",), ("loves",))
    return is_name and is_verb


def before(words: Phrase, endings: Iterable[tuple[str, ...]]) -> Phrase:
    """Without any of these at its end, unless the clause needs it: "my dog is called Max"."""
    said = keys(words := bare(words))
    for ending in endings:
        rest = said[: -len(ending)]
        needs_it = not rest or rest[-1] in KIND.be | KIND.prepositions | {"called", "named", "'s", "and", "not"}
        if said[-len(ending) :] == ending and (not needs_it or (rest and ending == ("again",))):
            return before(words[: len(rest)], endings)
    return words


def trimmed(words: Phrase) -> Phrase:
    for aside in PHRASES.asides:
        if aside[0] in keys(words) and (at := find(words, aside)) is not None:
            words = bare(words[:at]) + bare(words[at + len(aside) :])
    return before(after(words, PHRASES.openers), PHRASES.closers)
