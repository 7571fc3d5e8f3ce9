"""How a text is put, and what it is about once that is taken away. The orchestrator asks this of every turn."""

import re
from typing import Literal, NamedTuple, cast

from max3.language.patterns import Templates
from max3.language.templates import Said
from max3.language.words import Words

Frame = Literal[
    "aside", "moral", "loaded", "topic", "errand", "open", "stuck", "faint", "factual", "pointing", "polar", "bare"
]
LOOKUPS = ("errand", "factual", "pointing", "polar")
OPEN_AFTER_A_STORY = ("errand", "faint", "pointing")  # "Do I say something?" and "Does she need to know?"
LONGEST_GAP = 16  # words between "is" and "wrong"
LONGEST_STORY = 400  # words. Of a longer one, the start and the end are read
TEMPLATES = Templates("morality", LONGEST_GAP)
_FRAMING = frozenset(TEMPLATES.data["words"]["framing"].split()) | {"^", "$"}
_STRONGEST_FIRST = [*TEMPLATES.data["intents"], "bare"]
_SENTENCE, _PAUSE = re.compile(r"[.!?;\n]+(?!\d)"), re.compile(r"[,:—–]|\s-\s")

_ASKS = re.compile(r"\W*(?:is|was|are|am|should|would|can|do|does|what|which)\b", re.IGNORECASE)


class Framed(NamedTuple):
    frame: Frame
    sentences: tuple[Words, ...]  # without the frame's own words, and with "," at each pause
    asked: Words  # what is left of the sentence that held the frame, from there on

    @property
    def words(self) -> Words:
        return tuple(word for sentence in self.sentences for word in (*sentence, ","))


def _sentences(text: str) -> list[Words]:
    if len(typed := text.split(" ")) > LONGEST_STORY:
        text = " ".join([*typed[: LONGEST_STORY // 2], *typed[-LONGEST_STORY // 2 :]])
    paused = ([Said.of(part).words for part in _PAUSE.split(sentence)] for sentence in _SENTENCE.split(text))
    return [words for parts in paused if (words := tuple(word for part in parts if part for word in (",", *part))[1:])]


def framed(text: str) -> Framed:
    sentences: list[Words] = []
    frame, asked = "bare", cast(Words, ())
    for sentence in _sentences(text):
        marked = ("^", *sentence, "$")
        found = list(TEMPLATES.find("intents", marked))
        stuck = {n for match in found if match.name == "stuck" for n in match.place}
        # The "should I" of "what should I do" proposes nothing.
        found = [match for match in found if match.name != "open" or not stuck.issuperset(match.place)]
        if sentences:
            found = [match._replace(name="open") if match.name in OPEN_AFTER_A_STORY else match for match in found]
        framing = {n for match in found if match.name not in LOOKUPS for n in match.place if marked[n] in _FRAMING}
        kept = [(n, word) for n, word in enumerate(marked[1:-1], 1) if n not in framing]
        sentences.append(tuple(word for _, word in kept))
        frame = "bare" if frame in LOOKUPS else frame  # only a story's last sentence can make it one
        if found and _STRONGEST_FIRST.index(found[0].name) < _STRONGEST_FIRST.index(frame):
            frame, asked = found[0].name, tuple(word for n, word in kept if n >= found[0].place.start)
    return Framed(cast(Frame, frame), tuple(filter(None, sentences)), asked)


def signs_in(text: str) -> set[str]:
    return {match.name for match in TEMPLATES.find("signs", ("^", *Said.of(text).words, "$"))}


def is_only_quoted(text: str) -> bool:
    """As in "my essay title is Is it wrong to eat meat", with no sentence after it that asks."""
    return len(_sentences(text)) == 1 and "quoted" in signs_in(text) and not _ASKS.match(text)


def plainly(words: Words) -> str:
    return " ".join(words).replace(" ,", ",").strip(", ")
