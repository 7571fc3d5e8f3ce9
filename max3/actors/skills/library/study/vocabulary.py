"""What a book is about, and which of its words are new."""

import math
import re
from collections import Counter, defaultdict
from itertools import pairwise

from max3.actors.skills.library.cues import CLOSED, KIN, WORDS
from max3.actors.skills.library.study.cast import Cast
from max3.actors.skills.library.study.passages import Passage
from max3.events.books import NewWord
from max3.language import lexicon

MOST_NEW_WORDS = 100
SHORTEST, LONGEST = 3, 30  # letters
CANDIDATES = 1500  # the commonest words, which alone are weighed as subjects
USUAL_WORDS = 400_000  # about as many as the texts had in which WordNet's senses were counted
UNSEEN = 3  # uses there that any word is granted, so that a rare one isn't a subject for its rarity alone
_WHOLE_WORD = re.compile(rf"(?<![\w'’—-])[^\W\d_]{{{SHORTEST},{LONGEST}}}(?![\w'’—-])")
ABSTRACT = ("ation", "ness", "ism", "ology")  # with a capital too, these are no names
INFLECTIONS = "eth: eth:e st: est: ly: ily:y ier:y iest:y bly:ble ied:y"
LEADING = frozenset({"the", "a", "an", "of", "his", "her", "my", "their", "its", "our", "your", "this", "some", "no"})


def subjects_of(passages: list[Passage], cast: Cast, most: int) -> list[str]:
    """The nouns that it has far more of than English at large does, and the places and things that it names."""
    counts, led, total = Counter[str](), Counter[str](), 0
    for words in (passage.words for passage in passages):
        total += len(words)
        counts.update(word.lower() for word in words if word.isalpha() and SHORTEST <= len(word) <= LONGEST)
        led.update(word.lower() for before, word in pairwise(words) if before.lower() in LEADING)
    named = {word.lower() for each in cast.characters for name in (each.name, *each.aliases) for word in name.split()}
    nouns = Counter[str]()
    for word, count in counts.most_common(CANDIDATES):
        noun = lexicon.lemma(word, "noun") if led[word] and word not in CLOSED else None
        is_own = not {word, noun} & (WORDS.vague | WORDS.nobody | named)
        if noun and is_own and lexicon.is_mostly(word, "noun") and lexicon.is_common(word) and not is_a_slur(word):
            nouns[noun] += count
    scores = {}
    for noun, count in nouns.items():
        expected = (lexicon.weight(noun, "noun") + UNSEEN) * total / USUAL_WORDS
        scores[noun] = count * math.log(count / expected) / (1 + (noun in KIN))
    for name, count in cast.others.most_common(most // 4):
        if name[-1].isalpha() and not name.islower() and not lexicon.is_word(name.removeprefix("the ").lower()):
            scores[name] = count * math.log(count * USUAL_WORDS / (UNSEEN * total)) / 2
    return [subject for subject in sorted(scores, key=lambda each: -scores[each])[:most] if scores[subject] > 0]


def new_words_of(passages: list[Passage]) -> list[NewWord]:
    """Those that the dictionary lacks, the commonest first. Names, and halves of contractions, are no words."""
    chapters: dict[str, list[int]] = defaultdict(list)
    for passage in passages:
        for word in _WHOLE_WORD.findall(passage.text):
            if word.islower() or word.endswith(ABSTRACT):
                chapters[word.lower()].append(passage.chapter)
    ranked = sorted(chapters, key=lambda word: (-len(chapters[word]), -len(word), word))
    found: list[NewWord] = []
    for word in ranked:
        if word not in CLOSED and word.strip("ivxlc") and not lexicon.is_word(word) and not _is_inflected(word):
            found.append(NewWord(word=word, count=len(chapters[word]), chapter=chapters[word][0]))
            if len(found) == MOST_NEW_WORDS:
                break
    return found


def is_a_slur(word: str) -> bool:
    """Old books have them, and what is kept may be read aloud to a child."""
    glosses = (lexicon.synset(sense).gloss for sense in lexicon.senses(word.lower(), "noun")[:1])
    return any("ethnic slur" in gloss or "offensive name" in gloss or "offensive term" in gloss for gloss in glosses)


def _is_inflected(word: str) -> bool:
    """In ways that the dictionary doesn't undo: "knoweth", "eldest" and "sulkily"."""
    endings = (rule.split(":") for rule in INFLECTIONS.split())
    return any(word.endswith(old) and lexicon.is_word(word.removesuffix(old) + new) for old, new in endings)
