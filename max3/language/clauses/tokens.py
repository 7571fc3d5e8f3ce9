"""Words that keep their spelling, so that a clause can be said back as it was typed."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from max3.language.clauses import AUXILIARIES, CLOSED, DATA, KIND, PHRASES
from max3.language.clauses.namesakes import NAMES, is_no_modal
from max3.language.words import Words, terms, words_of


class Word(NamedTuple):
    text: str
    key: str


Phrase = tuple[Word, ...]
COMMA, STOP, OWNS = Word(",", ","), Word(".", "."), Word("'s", "'s")
MARKS = (COMMA, STOP)
UNSPACED = frozenset({"'s", ",", "."})
OPENS_A_NOUN = KIND.possessives | {"the", "a"}
NEEDS_MORE = KIND.be | KIND.prepositions | KIND.naming | {"'s", "and", "not"}
EXCLAMATIONS = frozenset(PHRASES.exclamations)
LONGEST_EXCLAMATION, SHORTEST_CLAUSE = max(map(len, EXCLAMATIONS)), 2  # words
MOST_CLITICS = 3  # "shouldn't've"
OPENING, CLOSING, PUNCTUATION = "\"“”‘'([", "\"“”'’)]", ",;:.!?…؟،"
CODE = re.compile(r"(?=.*\d)(?=.*[^\W\d])")  # letters with digits: its "!" may be part of a password


def phrase(text: str) -> Phrase:
    """MAX's own words, which need no care."""
    return tuple(Word(word, word.lower()) for word in text.split())


def tokens(text: str) -> Phrase:
    """Contractions are opened up, hesitations dropped, and punctuation cut down to commas and stops."""
    found: list[Word] = []
    for piece in re.sub(r"\b(wi) (fi)\b", r"\1\2", text, flags=re.IGNORECASE).replace("—", " , ").split():
        words, mark = _piece(piece)
        found += words
        if mark and found and found[-1] not in MARKS and found[-1].key not in KIND.titles:
            found.append(mark)
    return tuple(_opening_its(tuple(_in_context(tuple(found)))))


def _piece(piece: str) -> tuple[Phrase, Word | None]:
    """The words in what stands between two spaces, and the mark after them."""
    inner = piece.lstrip(OPENING).rstrip(CLOSING)
    unmarked = inner.rstrip(PUNCTUATION)
    core, marks = unmarked.rstrip(CLOSING), inner[len(unmarked) :]
    if marks.startswith("!") and CODE.match(core):
        core, marks = core + marks.rstrip(".,"), ""
    words = _words(core)
    if words and piece.endswith(("s'", "s’")) and piece[0] not in "'‘":  # "my parents' house"
        words += (OWNS,)
    if set(marks) & set(".!?;") and marks != "...":
        return words, STOP
    return words, COMMA if marks or core in ("-", "–") else None


def _words(core: str) -> Phrase:
    plain = core.replace("’", "'")
    if opened := DATA["contractions"].get(plain.lower().replace("'", "")):
        return phrase(opened)
    host, _, clitic = plain.rpartition("'")
    if host and clitic.lower() in DATA["clitics"] and host.count("'") < MOST_CLITICS:
        return _words(core[: len(host)]) + phrase(DATA["clitics"][clitic.lower()])
    key = " ".join(words_of(core))
    return (Word(core, key or "and"),) if key or core == "&" else ()


def _in_context(words: Phrase) -> Iterator[Word]:
    """Words that only their neighbours tell apart: "id" and "I'd", "the back door" and "came back"."""
    for n, word in enumerate(words):
        if word.key in DATA["nouns"] and key_at(words, n - 1) in OPENS_A_NOUN:
            yield Word(word.text, DATA["nouns"][word.key])
        elif word.key in NAMES.modal_names and is_no_modal([each.text for each in words], n):
            yield Word(word.text, word.key.title())  # its capital keeps it out of every class of words
        elif word.key in ("id", "ill") and ((n == 0 and len(words) > 2) or key_at(words, n + 1) in KIND.after_id):
            yield from phrase("I would" if word.key == "id" else "I will")
        else:
            yield word


def _opening_its(words: Phrase) -> Iterator[Word]:
    """Typed without an apostrophe, it is "it is" unless a noun and a verb follow: "its name is Bo"."""
    for n, word in enumerate(words):
        if word.key != "its" or has_any(words[n + 2 : n + 4], AUXILIARIES) or key_at(words, n - 1) in KIND.be:
            yield word
        else:
            yield from phrase("it 's")


def keys(words: Iterable[Word]) -> tuple[str, ...]:
    return tuple([word.key for word in words])


def key_at(words: Phrase, n: int) -> str:
    """Empty before the first word and after the last."""
    return words[n].key if 0 <= n < len(words) else ""


def is_content(key: str) -> bool:
    return bool(key) and key not in CLOSED


def content(words: Phrase) -> tuple[str, ...]:
    """The keys that carry meaning. Scripts without spaces count in pairs of characters, which `terms` makes."""
    parts = (part for key in keys(words) for part in key.split() if part not in CLOSED)
    return tuple(piece for part in parts for piece in ([part] if part.isascii() else terms((part,))))


def has_any(words: Phrase, kind: Container[str]) -> bool:
    return any(word.key in kind for word in words)


def opens(words: Phrase, *openings: str) -> bool:
    return any(keys(words[: opening.count(" ") + 1]) == tuple(opening.split()) for opening in openings)


def first_of(words: Phrase, kind: Container[str], start: int = 0) -> int:
    """Where the first word of that kind is, or else the end."""
    return next((n for n in range(start, len(words)) if words[n].key in kind), len(words))


def find(words: Phrase, wanted: Sequence[str], start: int = 0) -> int | None:
    places = (n for n in range(start, len(words)) if words[n].key == wanted[0])
    return next((n for n in places if keys(words[n : n + len(wanted)]) == tuple(wanted)), None)


def without(words: Phrase, kind: Container[str]) -> Phrase:
    return tuple(word for word in words if word.key not in kind)


def split(words: Phrase, separators: Container[str]) -> list[Phrase]:
    return [tuple(run) for is_gap, run in groupby(words, lambda word: word.key in separators) if not is_gap]


def written(words: Iterable[Word]) -> str:
    return "".join(word.text if word.key in UNSPACED else f" {word.text}" for word in words if word.text).strip()


def offsets(words: Phrase) -> list[int]:
    """Where each word starts in `written(words)`."""
    found, length = [], 0
    for word in words:
        length += bool(length and word.text and word.key not in UNSPACED)
        found.append(length)
        length += len(word.text)
    return found


def bare(words: Phrase) -> Phrase:
    """Without punctuation at either end."""
    while words and words[0] in MARKS:
        words = words[1:]
    while words and words[-1] in MARKS:
        words = words[:-1]
    return words


def after(words: Phrase, openings: Iterable[Words]) -> Phrase:
    """Without any of these at its front, unless it is the subject: "Max is my dog"."""
    while words := bare(words):
        first = words[0].key
        length = next((len(one) for one in openings if one[0] == first and keys(words[: len(one)]) == one), 0)
        if not length or (length == 1 and first in KIND.opener_nouns and key_at(words, 1) in KIND.opener_verbs):
            break
        words = words[length:]
    return words


def before(words: Phrase, endings: Iterable[Words]) -> Phrase:
    """Without any of these at its end, unless the clause needs it: "my dog is called Max"."""
    while words := bare(words):
        last = words[-1].key
        length = next((len(one) for one in endings if one[-1] == last and _can_lose(words, one)), 0)
        if not length:
            break
        words = words[:-length]
    return words


def _can_lose(words: Phrase, ending: Words) -> bool:
    rest = len(words) - len(ending)
    return rest > 0 and keys(words[rest:]) == ending and (ending == ("again",) or words[rest - 1].key not in NEEDS_MORE)


def trimmed(words: Phrase) -> Phrase:
    said = set(keys(words))
    for aside in PHRASES.asides:
        if aside[0] in said and (at := find(words, aside)) is not None:
            words = bare(words[:at]) + bare(words[at + len(aside) :])
    words = before(after(words, PHRASES.openers), PHRASES.closers)
    while calm := _unexclaimed(words):
        words = before(after(calm, PHRASES.openers), PHRASES.closers)
    return words


def _unexclaimed(words: Phrase) -> Phrase:
    """Empty unless an exclamation stands at one end. With no comma, "shoot the video" is told by its lack of a verb."""
    for size in range(min(LONGEST_EXCLAMATION, len(words) - SHORTEST_CLAUSE), 0, -1):
        head, rest = keys(words[:size]), words[size:]
        if head in EXCLAMATIONS and (rest[0] in MARKS or _opens_a_clause(rest)):
            return rest
        if words[-size - 1] in MARKS and keys(words[-size:]) in EXCLAMATIONS and size > 1:  # unlike "it is old, sweet"
            return words[:-size]
    return ()


def _opens_a_clause(words: Phrase) -> bool:
    return words[0].key in KIND.clause_openers and has_any(words[1:4], AUXILIARIES | {"'s", "got"})
