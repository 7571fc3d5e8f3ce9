"""Whether a text holds a phrase, however it was written: in any case, without accents, with its numbers spoken."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby

import pyarrow as pa
import pyarrow.compute as pc

from max3.events.vocabulary import ACCENTS, LETTERS
from max3.language import load
from max3.language.numbers import in_digits

_DATA = load("privacy")
# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han have no spaces, and Korean joins its particles to a word.
UNSPACED = "\u0e00-\u109f\u1100-\u11ff\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
IN_WORD = rf"[^\W_{UNSPACED}]"
GAP, DIGIT_GAP = r"[\W_]*", r"[\s,\-‐-―]{0,3}"
LONG_NUMBER = 3  # digits. A shorter one, if spaced out or touching a letter, is more likely something else.


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    return ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(LETTERS)


def _pieces(phrase: str) -> list[str]:
    """Its runs of letters and of digits or, if it has neither, itself."""
    runs = groupby(phrase, lambda sign: "0" if "0" <= sign <= "9" else unicodedata.category(sign)[0] in "LMN")
    return ["".join(run) for is_kept, run in runs if is_kept] or phrase.split()


def _is_number(piece: str) -> bool:
    return piece.isascii() and piece.isdigit()


def _is_long_number(piece: str) -> bool:
    return _is_number(piece) and len(piece) >= LONG_NUMBER


def _body(piece: str) -> str:
    if _is_long_number(piece):
        return DIGIT_GAP.join(rf"(?:{digit}|\b(?:{_DATA['digit_words'][int(digit)]})\b)" for digit in piece)
    return re.escape(piece)


def _whole(pieces: list[str]) -> str:
    first, last = pieces[0], pieces[-1]
    before = r"(?<!\d)" if _is_long_number(first) else f"(?<!{IN_WORD})" * bool(re.match(IN_WORD, first[0]))
    after = r"(?!\d)" if _is_long_number(last) else f"(?!{IN_WORD})" * bool(re.match(IN_WORD, last[-1]))
    return before + GAP.join(map(_body, pieces)) + "(?:st|nd|rd|th)?" * _is_number(last) + after


class Mentions:
    def __init__(self, phrases: Iterable[str]) -> None:
        forms = {_plain(form) for phrase in phrases for form in (phrase, in_digits(phrase))}
        self._phrases = list(filter(None, map(_pieces, sorted(forms))))
        self._pattern = re.compile("|".join(map(_whole, self._phrases)) or "(?!)")
        self._has_number = any(_is_number(piece) for pieces in self._phrases for piece in pieces)

    def __bool__(self) -> bool:
        return bool(self._phrases)

    def are_in(self, text: str) -> bool:
        if self._pattern.search(_plain(text)):
            return True
        return self._has_number and bool(self._pattern.search(_plain(in_digits(text))))

    def shortlist(self, texts: Iterable[str]) -> list[int]:
        """The indexes of the texts that are worth a closer look. This is fast, and misses none."""
        plain = pa.array(map(_plain, texts), pa.large_string())
        found: set[int] = set()
        for pieces in self._phrases:
            rows, left = pa.array(range(len(plain))), plain
            for needed in self._needs(pieces):
                holds = pc.match_substring_regex(left, needed)
                rows, left = rows.filter(holds), left.filter(holds)
            found.update(rows.to_pylist())
        return sorted(found)

    @staticmethod
    def _needs(pieces: list[str]) -> list[str]:
        """Patterns that all match any text with this phrase in it."""
        needs = [re.escape(piece) for piece in sorted(pieces, key=len, reverse=True) if not _is_number(piece)]
        for number in filter(_is_number, pieces):
            stems = [_DATA["digit_stems"][int(digit)] for digit in sorted(set(number) - {"0"})]
            needs += [f"{_body(number)}|{stem}" for stem in stems]
        return needs
