"""A book's paragraphs as sentences and words, with what is spoken told from what is narrated."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from max3.actors.skills.library.cues import WORDS
from max3.sources.books.text import Text

FEWEST_SPEECHES = 3  # under one label, for it to be a speaker's
SCRIPTED = 0.4  # a play has at least this many labelled speeches to a paragraph
VERSE = 0.8  # the share of its lines that open with a capital
FEWEST_LINES, LONGEST_VERSE = 3, 55  # a few lines of more characters than that are prose, whatever they open with
_TOKEN = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*|\d+|[^\w\s]")
_ABBREVIATED = re.compile(rf"\b(?=[A-Z])((?i:{'|'.join(WORDS.abbreviations)})|[A-HJ-Z])\.(?= [A-Z])")
_END = re.compile(r"""(?<=[.!?])(?:["”’')\]]*) +(?:/ )?(?=["“‘'(\[]*[A-Z])""")
_DOUBLE = re.compile(r'“[^“”]*(?:”|$)|"[^"]*(?:"|$)')
_SINGLE = re.compile(r"""(?<![\w.,!?])[‘'`](?=[\w"“]).*?(?:(?<=[^\w\s])[’'](?!\w)|$)""")
_LABEL = re.compile(
    r"(?m)^[ \t]*_?((?:[A-Z][A-Za-z’']+\.? ){0,2}?[A-Z][A-Za-z’']+)_?(?: [\[(][^\])]*[\])])?[.:]_?(?:\s+|$)"
)
_DIRECTION = re.compile(r"\[[^\]]*\]|^\s*(?:Enter|Exit|Exeunt|Re-enter)\b.*", re.MULTILINE)


class Passage(NamedTuple):
    """A paragraph, or one speech of a play."""

    chapter: int
    text: str
    words: list[str]  # and marks. A possessive's "'s" is a word of its own
    is_spoken: list[bool]  # for each word
    speeches: list[str]
    label: str | None = None  # the speaker, as a play gives them


def sentences(text: str) -> list[str]:
    guarded = _ABBREVIATED.sub(lambda found: f"{found[1]}_", text)
    ends = [found.end() for found in _END.finditer(guarded)]
    return [text[start:end].strip(" /") for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]


def words_in(text: str) -> list[str]:
    text = _ABBREVIATED.sub(r"\1", text.replace("’", "'"))
    found = []
    for word in _TOKEN.findall(text):
        found += [word[:-2], "'s"] if word.endswith(("'s", "'S")) else [word]
    return found


def passages_of(text: Text) -> list[Passage]:
    paragraphs = [(n, each) for n, chapter in enumerate(text.chapters, 1) for each in chapter.paragraphs]
    if labels := _speakers([paragraph for _, paragraph in paragraphs]):
        return list(_scripted(paragraphs, labels))
    lines = [(chapter, _flat(paragraph)) for chapter, paragraph in paragraphs]
    marks = max((_DOUBLE, _SINGLE), key=lambda marks: sum(bool(marks.match(line)) for _, line in lines))
    return [_narrated(chapter, line, marks) for chapter, line in lines]


def _flat(paragraph: str) -> str:
    """On one line. Verse keeps a stroke at each line's end, since a capital after that says nothing."""
    lines = [line for line in map(str.strip, paragraph.splitlines()) if line]
    if len(lines) > 1 and sum(line.lstrip("\"“'‘(")[:1].isupper() for line in lines[1:]) > VERSE * len(lines[1:]):
        is_wrapped = len(lines) <= FEWEST_LINES and len(lines[0]) > LONGEST_VERSE
        paragraph = paragraph if is_wrapped else " / ".join(lines)
    return " ".join(re.sub(r"[_*\x00-\x08\x0e-\x1f\x7f-\x9f]", "", paragraph).replace("--", "—").split())


def _narrated(chapter: int, text: str, marks: re.Pattern[str]) -> Passage:
    passage, at = Passage(chapter, text, [], [], []), 0
    for start, end in [*(found.span() for found in marks.finditer(text)), (len(text), len(text))]:
        for part, is_spoken in ((text[at:start], False), (text[start:end], True)):
            passage.words.extend(words := words_in(part))
            passage.is_spoken.extend([is_spoken] * len(words))
        passage.speeches.extend([text[start + 1 : end].rstrip("\"”’'")] if end > start else [])
        at = end
    return passage


def _speakers(paragraphs: list[str]) -> set[str]:
    """Empty unless it is a play."""
    counts = Counter(label for paragraph in paragraphs for label in _LABEL.findall(paragraph))
    opening = {found[1] for paragraph in paragraphs if (found := _LABEL.match(paragraph))}
    labels = {
        label for label in opening if counts[label] >= FEWEST_SPEECHES and label.lower() not in WORDS.abbreviations
    }
    return labels if len(labels) > 1 and sum(counts[label] for label in labels) >= SCRIPTED * len(paragraphs) else set()


def _scripted(paragraphs: list[tuple[int, str]], labels: set[str]) -> Iterator[Passage]:
    speaker = None
    for chapter, paragraph in paragraphs:
        cuts = [found for found in _LABEL.finditer(paragraph) if found[1] in labels]
        for cut, end in zip([None, *cuts], [*(cut.start() for cut in cuts), len(paragraph)], strict=True):
            speaker = cut[1] if cut else speaker
            if text := _flat(_DIRECTION.sub("", paragraph[cut.end() if cut else 0 : end])):
                words = words_in(text)
                yield Passage(chapter, text, words, [bool(speaker)] * len(words), [text] if speaker else [], speaker)
                speaker = None  # it carries over only from a label that stands alone
