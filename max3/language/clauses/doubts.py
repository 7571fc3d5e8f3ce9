"""Take "I think" and "maybe" off a statement."""

from max3.language.clauses import PHRASES
from max3.language.clauses.tokens import Phrase, after, before, find, key_at


def without_doubts(words: Phrase) -> tuple[Phrase, bool]:
    """The words, and whether there was doubt at either end of them."""
    words = after(words, PHRASES.openers)
    rest = after(words, PHRASES.doubts)
    if key_at(rest, 0) in ("about", "of", "in", "from"):  # "I think about her" is no doubt
        rest = words
    elif rest != words:
        rest = after(rest, [("that",), ("but",), ("if",)])
    for doubt in PHRASES.doubts:
        if (at := find(rest, doubt, 2)) and _is_afterthought(rest, at, len(doubt)):
            return before(rest[:at], [("but",), ("though",), ("although",)]), True
    return (rest, True) if rest and rest != words else (words, False)


def _is_afterthought(words: Phrase, at: int, length: int) -> bool:
    """As in "it's Tuesday, maybe" and "it's Tuesday but I could be wrong about that"."""
    following = len(words) - at - length
    return following == 0 if length == 1 else following < 2 or words[at - 1].key in (",", "but")
