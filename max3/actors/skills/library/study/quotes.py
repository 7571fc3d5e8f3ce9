"""A few short sentences that can stand alone. They are all of a book's text that is kept."""

import re
from collections import Counter
from collections.abc import Iterator

from max3.actors.skills.library.cues import WORDS
from max3.actors.skills.library.study.cast import Cast
from max3.actors.skills.library.study.passages import Passage, sentences
from max3.actors.skills.library.study.vocabulary import is_a_slur
from max3.events.books import Quote
from max3.language import lexicon

MOST_QUOTES, MOST_OF_ONE_VOICE = 20, 8
LARGEST_SHARE = 0.02  # of the book's words, so that a short one isn't kept whole
FEWEST_WORDS, BEST_WORDS, MOST_WORDS, LONGEST = 6, 14, 32, 200  # the last is in characters
VOICES = 8  # the main characters, each of whom is quoted if they say anything that can be
_WHOLE = re.compile(r"[A-Z][^\d\[\]()<>{}\"“”‘=|&]*(?<![ .][A-Z])[.!?]")
_LINE = re.compile(r"/ \w")
_WORD = re.compile(r"[\w']+")


def quotes_of(passages: list[Passage], cast: Cast, words: int) -> list[Quote]:
    ranked = sorted(_candidates(passages, cast), key=lambda each: -each[0])
    voices = [character.name for character in cast.characters[:VOICES]]
    best_of = [next((each for each in ranked if each[2].speaker == voice), None) for voice in voices]
    kept: dict[int, tuple[float, Quote]] = {}
    room, counts = max(LARGEST_SHARE * words, BEST_WORDS), Counter[str | None]()
    for score, at, quote in [*ranked[:1], *filter(None, best_of), *ranked]:
        size = len(quote.text.split())
        is_apart = kept.keys().isdisjoint((at - 1, at, at + 1))  # neighbours would add up to a longer passage
        is_fresh = all(quote.text != other.text for _, other in kept.values())
        if size <= room and is_apart and is_fresh and (not quote.speaker or counts[quote.speaker] < MOST_OF_ONE_VOICE):
            if any(map(is_a_slur, _WORD.findall(quote.text))):
                continue
            kept[at], room = (score, quote), room - size
            counts[quote.speaker] += 1
        if len(kept) == MOST_QUOTES:
            break
    return [quote for _, quote in sorted(kept.values(), key=lambda each: -each[0])]


def _candidates(passages: list[Passage], cast: Cast) -> Iterator[tuple[float, int, Quote]]:
    for at, (passage, speaker) in enumerate(zip(passages, cast.speakers, strict=True)):
        for n, part in enumerate(passage.speeches or [passage.text]):
            is_whole = n == 0 or passage.speeches[n - 1].endswith((".", "!", "?"))
            is_last = n == len(passage.speeches) - 1
            closed = f"{part[:-1]}." if part.endswith(",") and is_last else part  # "...," said Alice.
            for place, text in enumerate(sentences(closed)):
                if (place or is_whole) and len(text) <= LONGEST and _WHOLE.fullmatch(text) and not text.isupper():
                    words = _WORD.findall(_LINE.sub(lambda found: found[0].lower(), text).replace("’", "'"))
                    if FEWEST_WORDS <= len(words) <= MOST_WORDS and not re.search(r"(?<!\w)['’`]|['’](?!\w)", text):
                        score = _score(words, text) + (at == n == place == 0) + bool(speaker) / 2
                        yield score, at, Quote(text=text, chapter=passage.chapter, speaker=speaker)


def _score(typed: list[str], text: str) -> float:
    """A maxim is in the present, of things in general, and needs nothing that came before it."""
    words = [word.lower() for word in typed]
    heads = {word.removesuffix("'s") for word in words}
    score = min(len(WORDS.general & heads), 3) + 1.5 * (not WORDS.present.isdisjoint(words))
    score -= 1.5 * sum(word in WORDS.leaning for word in words) + 1.5 * (words[0] in WORDS.openers)
    score -= 0.7 * sum(word[0].isupper() and word != "I" and "'" not in word for word in typed[1:])
    score -= 0.6 * sum(word in WORDS.first_person for word in words) + text.count("—") + text.endswith("?")
    score -= sum(word in WORDS.past or word.endswith(("ed", "'d")) for word in words) + ("you" in words) / 2
    if score > 1:  # the dictionary is slow, and few get this far
        score += 0.3 * min(sum(len(word) > 3 and lexicon.is_mostly(word, "noun") for word in words), 4)
    return score - abs(len(words) - BEST_WORDS) / BEST_WORDS
