"""Requests about memory itself: forget, share, undo, review. `data/memory.toml` holds their shapes."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

from max3.language import lexicon
from max3.language.acts import act_of
from max3.language.clauses import KIND, PHRASES
from max3.language.clauses.nouns import is_plain
from max3.language.clauses.tokens import MARKS, Phrase, after, find, keys, offsets, opens, tokens, written
from max3.language.numbers import in_digits
from max3.language.templates import Grammar, Said
from max3.language.words import Words

GRAMMAR = Grammar("memory")
REPLIES: dict[str, str] = GRAMMAR.data["replies"]
EVERYONE, CUES, RESOLVE, DEEDS = map(Grammar, ("audiences", "cues", "resolve", "deeds"))
OPENERS = [words for words in PHRASES.openers if " ".join(words) not in ("scratch that", "remember", "note", "update")]
MEMBER, ALL = "MEMBER", "EVERYONE"  # what stands for an audience in a template
LONGEST_NAME, LONGEST_CONSENT, LONGEST_CUED = 3, 8, 40  # words
CHATTER, SHRUGGING, YES, NO, AGREEING, REPAIRING, EXCEPTING, REFUSING = (
    frozenset(GRAMMAR.data["words"][name].split())
    for name in ("chatter", "shrugging", "yes", "no", "agreeing", "repairing", "excepting", "refusing")
)
AFTERTHOUGHTS = frozenset(DEEDS.data["words"]["afterthoughts"].split())
KNOWN = KIND.attributes | frozenset(DEEDS.data["words"]["information"].split())

IsMember = Callable[[Words], bool]


class Cue(NamedTuple):
    intent: str
    audience: Phrase
    words: Phrase  # all but the audience


class Request(NamedTuple):
    intent: str
    slots: dict[str, Phrase]


def is_everyone(words: Phrase) -> bool:
    return any(_everyones(_said(words)))


def excepted(text: str, is_member: IsMember) -> list[Phrase] | None:
    """Whom "everyone but Ben" leaves out, wherever it is said. None if one of them is no member."""
    plain = _said(tokens(text), with_marks=True)
    said = plain.marking(_everyones(plain), ALL)
    said = said.marking(_members(said, is_member), MEMBER)
    runs = [range(start, end) for start, end in _everyones(said, "all_but")]
    if any(said.words[run[-1]] != MEMBER for run in runs):
        return None
    return [tokens(said.typed(n, n + 1)) for run in runs for n in run if said.words[n] == MEMBER]


def requests(text: str, is_member: IsMember) -> Iterator[Request]:
    """Every reading, the likeliest first, with its slots as they were typed."""
    for intent, slots in GRAMMAR.readings(_marked(_said(_unopened(tokens(text))), is_member)):
        yield Request(intent, {name: tokens(value) for name, value in slots.items()})


def cues(text: str, is_member: IsMember) -> Cue | None:
    """What it seems to ask, whatever else it says."""
    said = _marked(_said(_unopened(tokens(in_digits(text))), with_marks=True), is_member)
    words = said.words
    if len(words) >= LONGEST_CUED:
        return None
    found = {intent for intent, _, _ in CUES.finds(("^", *words, "$"))}
    intent = next((intent for intent in CUES.data["intents"] if intent in found), "none")
    if intent == "none":
        return None
    named = [n for n, word in enumerate(words) if word in (MEMBER, ALL) and words[n + 1 : n + 2] != ("s",)]
    named = named if intent in ("share", "unshare") else []
    audience = " and ".join(said.typed(n, n + 1) for n in (_meant(words, named) if intent == "share" else named))
    rest = " ".join(said.typed(n, n + 1) for n, word in enumerate(words) if n not in named and word != "s")
    return Cue(intent, tokens(audience), tokens(rest))


def _meant(words: Words, named: list[int]) -> list[int]:
    """Only Cleo in "with Ben, no wait, with Cleo" and "with Cleo but not Ben", and nobody in "everyone except Ben"."""
    start = max((n for n, word in enumerate(words) if word in REPAIRING), default=0)
    end = next((n for n in range(start, len(words)) if words[n] in EXCEPTING), len(words))
    meant = [n for n in named if start <= n < end]
    return [] if any(n > end for n in named) and any(words[n] == ALL for n in meant) else meant


def resolve(text: str, matter: Phrase) -> Literal["firm", "musing", "against"]:
    """How a seeming request to share is meant, by its words other than those of the matter itself."""
    words = tokens(text)
    if matter and (at := find(words, keys(matter))) is not None:
        words = words[:at] + words[at + len(matter) :]
    found = {intent for intent, _, _ in RESOLVE.finds(("^", *_said(after(words, OPENERS)).words, "$"))}
    return "against" if "against" in found else "musing" if found else "firm"


def may_be_a_deed(text: str) -> bool:
    """Whether what reads as a request to forget may be a job to do: "I need to delete my account", "scrub the bath"."""
    words = _said(tokens(text)).words
    found = set()
    for intent, start, end in DEEDS.finds(words):
        thing = {"chore": words[end:], "chore_after_thing": words[start + 1 : start + 3]}.get(intent)
        if thing is None or _opens_with_a_thing(thing):
            found.add(intent)
    return bool(found) and "addressed" not in found


def _opens_with_a_thing(words: Words) -> bool:
    """One that might be touched, as a make or a name might: "old sofa in the hall", "iPad", and not "gate code"."""
    phrase = takewhile(lambda word: word == "s" or is_plain(word), words)
    named = [word for word in phrase if word not in AFTERTHOUGHTS and not lexicon.is_mostly(word, "adv")]
    if not named or not KNOWN.isdisjoint({named[-1], lexicon.lemma(named[-1], "noun")}):
        return False
    return not lexicon.is_common(named[-1]) or lexicon.is_a(named[-1], "physical entity", depth=2)


def consent(text: str) -> bool | None:
    """Whether it is a yes or a no to a question just asked. None if it is neither."""
    said = set(keys(tokens(text))) - {",", "."}
    if said & NO and len(said) < LONGEST_CONSENT:
        return False
    return True if (said & YES and said <= YES | AGREEING) or act_of(text).name == "yes" else None


def _unopened(words: Phrase) -> Phrase:
    return words if opens(words, "no need", "no one", "no longer") else after(words, OPENERS)


def _marked(said: Said, is_member: IsMember) -> Said:
    said = said.marking(_everyones(said), ALL)
    said = said.marking(_members(said, is_member), MEMBER)
    return said.marking(_everyones(said, "all_but"), ALL)


def _said(words: Phrase, with_marks: bool = False) -> Said:
    kept = [(word, at) for word, at in zip(words, offsets(words), strict=True) if with_marks or word not in MARKS]
    spelt = tuple("MARK" if word in MARKS else word.key.lstrip("'").replace(" ", "-") or "and" for word, _ in kept)
    return Said(written(words), spelt, tuple((at, at + len(word.text)) for word, at in kept))


def _everyones(said: Said, kind: str = "everyone") -> list[tuple[int, int]]:
    runs = sorted((start, end) for found, start, end in EVERYONE.finds(said.words) if found == kind)
    return list(dict(runs).items())  # the longest from each start


def _members(said: Said, is_member: IsMember) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(said.words):
        ends = range(min(start + LONGEST_NAME, len(said.words)), start, -1)
        end = next((end for end in ends if is_member(said.words[start:end])), None)
        if end:
            yield start, end
        start = end or start + 1
