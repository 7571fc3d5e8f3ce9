"""Tell the things on a list apart, and tell when two are the same thing."""

import re
from functools import lru_cache

from max3.events.vocabulary import name_key
from max3.language import load
from max3.language.templates import Said, phrases
from max3.language.words import CLASS, FUNCTION_WORDS, Words, stem

_DATA = load("goods")
GOODS, LEADING, HEADS, AMOUNTS, INTANGIBLE, TASKS = (
    frozenset(map(stem, _DATA[name].split()))
    for name in ("goods", "leading", "heads", "amounts", "intangible", "tasks")
)
COMPOUNDS = frozenset(tuple(map(stem, phrase)) for phrase in phrases(_DATA["compounds"]))
JOINERS = ("and", "&", "plus", "also", "oh", "then")
VAGUE = ("some", "more", "the", "any", "maybe")
SEPARATOR = re.compile(r"[,;\n、，]")
QUOTED = re.compile(r'["“][^"“”]+["”]')
LONGEST_PLAIN = 4  # words, amounts aside: anything longer is more likely a sentence than a purchase
_SAME = {"loav": "loaf", "knive": "knife", "leav": "leaf", "yoghurt": "yogurt"}


def _stems(text: str) -> Words:
    return tuple(_SAME.get(root, root) for root in map(stem, Said.of(name_key(text.replace("'", ""))).words))


def _is_amount(root: str) -> bool:
    return root in AMOUNTS or root[0].isdigit()


@lru_cache(10_000)
def gist(text: str) -> Words:
    """What is left without case, plurals and amounts: "2 tins of Tomatoes" is "tomato"."""
    roots = _stems(text)
    start = next((n for n, root in enumerate(roots) if not _is_amount(root)), len(roots) - 1)
    return tuple(root for root in roots[start:] if root not in ("the", "my", "our", "a", "an")) or roots or (text,)


def has_amount(text: str) -> bool:
    roots = _stems(text)
    return any(root not in ("a", "an", "my", "our", "the") for root in roots[: len(roots) - len(gist(text))])


def is_plain(item: str) -> bool:
    """Whether it could be something to buy, rather than the rest of a sentence."""
    roots = gist(item)
    is_phrase = FUNCTION_WORDS.intersection(Said.of(item).words[-len(roots) :]) - {"and", "of"}
    is_tangible = INTANGIBLE.isdisjoint(roots) or roots[-1] in GOODS | HEADS
    return is_good(item) or (
        len(roots) <= LONGEST_PLAIN and is_tangible and not (is_phrase or all(map(_is_amount, roots)))
    )


def is_good(item: str) -> bool:
    roots = gist(item)
    is_known = roots[-1] in GOODS - LEADING or (len(roots) > 1 and roots[-1] in HEADS | GOODS and roots[-2] in GOODS)
    return is_known and len(roots) <= LONGEST_PLAIN and FUNCTION_WORDS.intersection(roots) <= {"and"}


def is_item(text: str, kind: str) -> bool:
    """Whether words with no verb of their own before them belong on a list, rather than starting something new."""
    words = Said.of(text).words
    if not words or words[0] in ("set", "remind", "tell", "forget", "undo", "thanks", "no", "nothing", "thats", "bye"):
        return False
    is_clause = (CLASS.wh | CLASS.auxiliaries | CLASS.speaker).intersection(words[words[0] == "do" :])
    is_told = len(words) > 2 and any(w.endswith("s") and stem(w) in map(stem, CLASS.verbs) for w in words[1:-1])
    return not (is_clause or is_told) and (kind in ("tasks", "titles") or is_plain(text))


def split(text: str, kind: str = "things") -> list[str]:
    """The items in a breath. `kind` is "goods", "tasks", "titles" or "things", which differ in what "and" does."""
    said = Said.of(text)
    roots, quoted = tuple(map(stem, said.words)), [found.span() for found in QUOTED.finditer(text)]
    runs: list[list[int]] = [[]]
    for n, (start, _) in enumerate(said.spans):
        is_inside = any(first + 1 < start < last for first, last in quoted)
        if n and not is_inside and (SEPARATOR.search(text, said.spans[n - 1][1], start) or _starts(said, n, kind)):
            runs.append([])
        is_joiner = said.words[n] in JOINERS and not is_inside and (not runs[-1] or _parts(said, roots, n, kind))
        if is_joiner:
            runs.append([])
        elif runs[-1] or said.words[n] not in VAGUE or kind == "titles":
            runs[-1].append(n)
    items = (" ".join(said.typed(run[0], run[-1] + 1).strip('"“”').split()) for run in runs if run)
    return list({gist(item): item for item in items}.values())


def _parts(said: Said, roots: Words, n: int, kind: str) -> bool:
    """Whether the joiner at `n` comes between two items."""
    if said.words[n] not in ("and", "&"):
        return kind == "goods" or said.words[n] == "also"
    if kind == "titles":
        return bool(SEPARATOR.search(said.text))
    if kind == "tasks":  # "call Mum and Dad" is one, as is "wash and iron the shirts"
        is_shared = n == 1 and roots[0] in TASKS
        return not is_shared and (roots[0] not in TASKS or not TASKS.isdisjoint(roots[n + 1 : n + 2]))
    return (*roots[n - 1 : n], "and", *roots[n + 1 : n + 2]) not in COMPOUNDS and roots[n + 1 : n + 3] != ("a", "half")


def _starts(said: Said, n: int, kind: str) -> bool:
    """Whether a new item starts at `n` with nothing to mark it, as in "milk eggs bread"."""
    before, word = map(stem, said.words[n - 1 : n + 1])
    if kind != "goods" or before not in (GOODS | HEADS) - LEADING or (before, word) in COMPOUNDS:
        return False
    is_plural = said.words[n - 1].endswith("s")
    if word in HEADS and not is_plural:
        return False
    is_counted = _is_amount(word) and word not in ("of", "x") and any(stem(w) in GOODS for w in said.words[n + 1 :][:3])
    return word in GOODS or is_counted
