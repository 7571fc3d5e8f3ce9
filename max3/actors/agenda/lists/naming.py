"""Find where a request mentions a list, and which list it means."""

from collections.abc import Iterable, Iterator

from max3.language.templates import Grammar, Said, phrases
from max3.language.words import Words

GRAMMAR = Grammar("lists")
SHOPPING, TO_DO = "shopping", "to-do"
ALIASES = {phrase: name for name, text in GRAMMAR.data["names"].items() for phrase in phrases(text)}
BARE = phrases(GRAMMAR.data["words"]["bare"])
DETERMINERS, UNSAID, BREAKS, VERBS, OTHERS, TITLES = (
    frozenset(GRAMMAR.data["words"][name].split())
    for name in ("determiners", "unsaid", "breaks", "verbs", "others", "titles")
)
LIST = ("list", "checklist", "wishlist", "watchlist")
LINKS = ("of", "for", "called", "named", "titled")
LONGEST_NAME = 4  # words


def marked(said: Said, names: Iterable[str]) -> Said:
    """With each mention of a list as the word LIST. `names` are those of the lists that there are."""
    runs: list[tuple[int, int]] = []
    for start, end in list(_spelt_out(said.words)) or _bare(said.words, BARE | {Said.of(n).words for n in names}):
        if not runs or start >= runs[-1][1]:
            runs.append((start, end))
    return said.marking(runs, "LIST")


def _spelt_out(words: Words) -> Iterator[tuple[int, int]]:
    for n, word in enumerate(words):
        is_verb = words[n + 1 : n + 2] and (n == 0 or words[n - 1] in ("you", "please", "also", "i"))
        if word in LIST and not is_verb:
            start, end = _start(words, n), _end(words, n + 1)
            if OTHERS.isdisjoint(words[start:end]):
                yield start, end


def _start(words: Words, end: int) -> int:
    start = end
    while start and end - start < LONGEST_NAME:
        if start > 1 and words[start - 2] == "to" and words[start - 1] in VERBS:
            start -= 2
        elif words[start - 1] not in BREAKS:
            start -= 1
        else:
            break
    if start and words[start - 1] in DETERMINERS:
        return start - 1
    return next((n for n in range(start, end) if words[n:end] in ALIASES), start)  # "add milk shopping list"


def _end(words: Words, start: int) -> int:
    if words[start : start + 2] == ("to", "do"):
        return start + 2
    if start == len(words) or words[start] not in LINKS:
        return start
    known = next((n for n in range(len(words), start + 1, -1) if words[start + 1 : n] in ALIASES), None)
    first = end = start + 1 + (not DETERMINERS.isdisjoint(words[start + 1 : start + 2]))
    while end < len(words) and end - first < LONGEST_NAME:
        if words[end] == "to" and not VERBS.isdisjoint(words[end + 1 : end + 2]):
            end += 2
        elif words[end] not in BREAKS:
            end += 1
        else:
            break
    return max(known or start, end if end > first else start)


def _bare(words: Words, names: frozenset[Words]) -> Iterator[tuple[int, int]]:
    """As in "add tea to the shopping" and "what are my chores"."""
    for n in range(1, len(words)):
        start = n - (words[n - 1] in DETERMINERS)
        is_placed = start and words[start - 1] in ("to", "on", "onto", "from", "off")
        if start == n and words[0] in ("i", "we") and words[n:] not in BARE:
            continue  # "I need a lift to work" is not for the list called work
        if (words[n:] in names and is_placed) or (words[n:] in BARE - {("shopping",)} and words[n - 1] == "my"):
            yield start, len(words)


def name_in(mention: str) -> str:
    """A list's usual name, or nothing for "the list"."""
    said = Said.of(mention)
    at = next((n for n, word in enumerate(said.words) if word in LIST), len(said.words))
    before = [n for n in range(at) if said.words[n] not in DETERMINERS | UNSAID]
    before = list(range(before[0], at)) if before else []
    after = [n for n in range(at + 1, len(said.words)) if said.words[n] not in DETERMINERS.union(LINKS)]
    if said.words[at : at + 1] in (("wishlist",), ("watchlist",)):
        return " ".join([*(said.words[n] for n in before), said.words[at].removesuffix("list")])
    own = before or after
    if not own:
        return ""
    return ALIASES.get(tuple(said.words[n] for n in own)) or " ".join(
        said.typed(own[0], own[-1] + 1).strip('"“”').split()
    )


def kind_of(name: str) -> str:
    """What a list holds, which decides how a breath is split into items."""
    words = set(Said.of(name).words)
    if name == TO_DO or words & {"do", "todo", "task", "tasks", "jobs", "chores"}:
        return "tasks"
    return "titles" if words & TITLES else "goods" if words & {"shopping", "grocery", "groceries", "food"} else "things"
