"""Find the names in a book, and what the words around each say of it."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from max3.actors.skills.library.cues import CLOSED, TITLES, WORDS
from max3.actors.skills.library.study.passages import Passage
from max3.language import lexicon
from max3.language.words import CLASS

LONGEST_NAME = 4  # words
PRONOUN_REACH = 12  # words after a name, in which "he" or "she" tells its sex
CAPITALISED = 0.5  # of a word's uses, for it to be a name even where any word would have a capital
_WITHIN_A_SENTENCE = frozenset({",", ";", "'s", "&"})
_NEVER = (CLOSED - {"will", "may", "don"}) | WORDS.nobody


class Name(NamedTuple):
    title: str  # in lower case
    words: tuple[str, ...]

    def __str__(self) -> str:
        title = self.title.capitalize() + "." * (self.title in WORDS.abbreviations and self.title != "miss")
        return " ".join([title, *self.words]).strip()


NARRATOR = Name("", ("narrator",))


class Mention(NamedTuple):
    name: Name
    passage: int
    start: int  # -1 for a play's label, which is not among the passage's words
    end: int
    has_article: bool
    speaks: bool
    acts: bool  # it does what only someone does
    is_addressed: bool
    is_where: bool
    sex: str  # of the next pronoun


class Finder:
    def __init__(self, passages: list[Passage]) -> None:
        self._passages, self._lower, self._capital = passages, Counter[str](), Counter[str]()
        self._subjects, verbs = set[str](), WORDS.speaking | WORDS.acting
        for words in (passage.words for passage in passages):
            self._subjects.update(word for word, verb in pairwise(words) if verb in verbs)
            self._lower.update(word for word in words if word.islower())
            self._capital.update(word for n, word in enumerate(words) if _is_cased(word) and _is_within(words, n))

    def mentions(self) -> Iterator[Mention]:
        for number, passage in enumerate(self._passages):
            words, at = passage.words, 0
            while at < len(words):
                name, end = self._named(words, at) if words[at][0].isupper() else (None, at + 1)
                if not name and not passage.is_spoken[at]:
                    name, end = _unnamed(words, at)
                if name and (mention := _mention(name, number, passage, at, end)):
                    yield mention
                at = end

    def _is_name(self, words: list[str], at: int, is_led: bool) -> bool:
        word = words[at] if at < len(words) else ""
        if not word[:1].isupper() or word.lower() in _NEVER or (word[:2] == "I'" or word.endswith(("n't", "'ll"))):
            return False
        if _is_cased(word) and (is_led or _is_within(words, at)):
            return True
        capitals, lower = self._capital[word if _is_cased(word) else word.capitalize()], self._lower[word.lower()]
        if not capitals:  # one who only ever opens a sentence
            return word in self._subjects and not lower and _is_cased(word) and not lexicon.is_common(word.lower())
        return capitals > CAPITALISED * (capitals + lower)

    def _named(self, words: list[str], at: int) -> tuple[Name | None, int]:
        title, end = "", at
        while words[end].lower() in TITLES and words[end][0].isupper() and self._follows(words, end + 1):
            title, end = title or words[end].lower(), end + 1
        start = end
        while end - start < LONGEST_NAME and end < len(words):
            is_link = end > start and (words[end] in WORDS.particles or (words[end] == "of" and _the(words, at)))
            is_initial = len(words[end]) == 1 and words[end].isupper() and words[end] not in "IAO"
            if self._is_name(words, end + (is_link or is_initial), is_led=end > at):
                end += 1 + (is_link or is_initial)
            else:
                break
        parts = tuple(word.capitalize() if word.isupper() else word for word in words[start:end])
        return (Name(title, parts), end) if parts else (None, at + 1)

    def _follows(self, words: list[str], at: int) -> bool:
        is_particle = words[at : at + 1] and words[at] in WORDS.particles
        is_initial = words[at : at + 1] and len(words[at]) == 1 and words[at].isupper() and words[at] != "I"
        return self._is_name(words, at + bool(is_particle or is_initial), is_led=True)


def _is_cased(word: str) -> bool:
    return word[0].isupper() and not word.isupper()


def _is_within(words: list[str], at: int) -> bool:
    return at > 0 and (words[at - 1][0].isalpha() or words[at - 1] in _WITHIN_A_SENTENCE)


def _the(words: list[str], at: int) -> bool:
    return at > 0 and words[at - 1].lower() == "the"


def _unnamed(words: list[str], at: int) -> tuple[Name | None, int]:
    """The speaker in "said the cook", "said the little prince" or "said I"."""
    if words[at] == "I":
        return NARRATOR, at + 1
    if _the(words, at) and at > 1 and words[at - 2] in WORDS.speaking and words[at].islower():
        end = at + 1 + (words[at] in ("little", "old", "young") and "".join(words[at + 1 : at + 2]).islower())
        noun = words[end - 1]
        if (noun not in WORDS.anybody or end > at + 1) and any(lexicon.is_a(noun, k, 2) for k in ("person", "animal")):
            return Name("", tuple(words[at:end])), end
    return None, at + 1


def _mention(name: Name, number: int, passage: Passage, start: int, end: int) -> Mention | None:
    words = passage.words
    has_article = _the(words, start) and not name.title
    lead = start - has_article
    lead -= lead > 0 and words[lead - 1] in ("poor", "old", "little", "young")
    before, after = words[lead - 1].lower() if lead else "", [*words[end : end + 2], "", ""]
    verb = after[1] if after[0].endswith("ly") or after[0] in ("had", "then") else after[0]
    is_object = before in CLASS.prepositions
    is_inverted = before in WORDS.speaking and after[0] != "'s" and (lead < 2 or not words[lead - 2].isalpha())
    speaks = not passage.is_spoken[start] and (is_inverted or (verb in WORDS.speaking and not is_object))
    if name == NARRATOR and not (speaks and passage.speeches):
        return None
    is_addressed = (
        passage.is_spoken[start] and before in (",", "dear") and after[0] in tuple(",.!?") and not has_article
    )
    acts = (verb in WORDS.acting or verb in WORDS.speaking) and not is_object
    is_where = before in WORDS.locative and after[0] != "'s"
    pronouns = takewhile(lambda word: not _is_cased(word), words[end : end + PRONOUN_REACH] if speaks or acts else ())
    sex = next(("m" if word in WORDS.he else "f" for word in pronouns if word in WORDS.he or word in WORDS.she), "")
    return Mention(name, number, start, end, has_article, speaks, acts or is_inverted, is_addressed, is_where, sex)
