"""What is said about feelings, and the words that MAX has for them. All of it is in `language/data/emotion.toml`."""

import re
import zlib
from itertools import islice
from typing import NamedTuple

from max3.actors.emotion.shades import CALLS_FOR, SHADES, shade_named
from max3.actors.emotion.wording import vader
from max3.actors.turn import Turn
from max3.events.emotion import Tone
from max3.language.patterns import Templates
from max3.language.templates import Said
from max3.language.words import Words, stem

LONGEST = 16  # words: nothing in the grammar is longer
MOST_BREAKS = 3
MOST_FRAMED = 8  # clauses: in a longer story, one glad word sways little
CHARGED = 1.0  # of VADER's 4

_TEMPLATES = Templates("emotion")
_WORDS = _TEMPLATES.data["words"]
_EVENTFUL, _ASKING, _FEATS = (frozenset(map(stem, _WORDS[name].split())) for name in ("eventful", "asking", "feats"))
_NEW_CLAUSE = r"what|how|when|where|who|can|could|please|remind|(?:\S+ ){0,3}?(?:don['’]?t know|not sure|no idea) what"
_BREAK = re.compile(rf"(?:[,.!;]+| (?:so|and)(?= (?:{_NEW_CLAUSE})\b)) +(?=\S)")
_STOP = re.compile(r"[.!?;,:]+(?:\s+|$)|\s*[…—–]\s*|\s-\s")
_OWN = frozenset(_WORDS["own"].split())
REPLIES: dict[str, str] = _TEMPLATES.data["replies"]
TONES: dict[str, Tone] = {
    occasion: tone for tone, line in _TEMPLATES.data["tones"].items() for occasion in line.split()
}


class Correction(NamedTuple):
    named: str | None  # shades
    denied: str | None


def _read(table: str, words: Words) -> tuple[str, dict[str, str]] | None:
    found = next(_TEMPLATES.read(table, words), None) if len(words) <= LONGEST else None
    return found and (
        found.name,
        {slot: shade_named(found.slots[slot]) for slot in Correction._fields if slot in found.slots},
    )


def question_in(text: str) -> str | None:
    words = Said.of(text).words
    found = None if _ASKING.isdisjoint(map(stem, words)) else _read("questions", words)
    return found[0] if found else None


def correction_in(text: str) -> Correction | None:
    found = _read("corrections", Said.of(text).words)
    return Correction(found[1].get("named"), found[1].get("denied")) if found else None


def bare_feeling(text: str) -> str | None:
    """The occasion, if a feeling is all that the text holds."""
    words = Said.of(text).words
    if not (found := _read("feelings", words)):
        return None
    name, shades = found
    if name == "denied":
        return "low" if SHADES[shades["denied"]].valence > 0.5 else "plain"
    if name == "named":
        return "lonely" if shades["named"] == "loneliness" else CALLS_FOR.get(shades["named"], "plain")
    return name


def may_be_felt(text: str) -> bool:
    """It spares most plain statements a call to the net."""
    words, charges = Said.of(text).words, vader().lexicon
    return "!" in text or any(stem(word) in _EVENTFUL or abs(charges.get(word, 0)) >= CHARGED for word in words)


def is_own(text: str) -> bool:
    return not _OWN.isdisjoint(Said.of(text).words)


def is_feat(text: str) -> bool:
    return not _FEATS.isdisjoint(map(stem, Said.of(text).words))


def tidings(text: str, table: str = "tidings") -> set[str]:
    """The kinds of news that it has the words of, and the reasons to doubt them."""
    return {found.name for found in _TEMPLATES.find(table, ("^", *Said.of(text).words, "$"))}


def is_confided(text: str) -> bool:
    return "?" not in text and any(_TEMPLATES.read("confidences", Said.of(text).words))


def asks_for_advice(text: str) -> bool:
    return bool(_read("pleas", Said.of(text).words))


def after_outburst(text: str) -> str | None:
    """The question in "for goodness' sake what time is it"."""
    said = Said.of(text)
    found = next(_TEMPLATES.find("outbursts", ("^", *said.words[:LONGEST])), None)
    return text[said.spans[found.place.stop - 1][0] :] if found and found.place.stop <= len(said.words) else None


def unframed(text: str) -> str:
    """The news in "brilliant, I've locked myself out". A text with no glad frame, or nothing else, is unchanged."""
    clauses = [clause for clause in _STOP.split(text) if clause]
    if 1 < len(clauses) <= MOST_FRAMED:
        news = [clause for clause in clauses if not _is_frame(clause, text)]
        text = ", ".join(news) if 0 < len(news) < len(clauses) else text
    said = Said.of(text)
    found = next(_TEMPLATES.find("lead_ins", ("^", *said.words[:LONGEST])), None)
    return text[said.spans[found.places["news"].start - 1][0] :] if found else text


def _is_frame(clause: str, text: str) -> bool:
    """ "I'm thrilled" is taken at its word, unless a mishap comes with it."""
    if _read("frames", Said.of(clause).words):
        return True
    return bare_feeling(clause) == "good" and "mishap" in tidings(text, "turnouts")


def prefaced(text: str) -> tuple[str, str] | None:
    """The news and the question in "my cat died, what should I do?". A lone "ugh" goes with what follows it."""
    for found in islice(_BREAK.finditer(text), MOST_BREAKS):
        if " " in (preface := text[: found.start()].strip()) and may_be_felt(preface):
            return preface, text[found.end() :]
    return None


def worded(table: str, occasion: str, turn: Turn) -> str:
    """It varies with the words and the day, and is never what the last reply held."""
    choices: list[str] = _TEMPLATES.data[table].get(occasion) or _TEMPLATES.data[table]["low"]
    fresh = [choice for choice in choices if not turn.last or choice not in turn.last.text] or choices
    return fresh[zlib.crc32(f"{turn.text}{turn.at.date()}".encode()) % len(fresh)]
