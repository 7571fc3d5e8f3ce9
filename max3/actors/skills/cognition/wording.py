"""`data/cognition.toml`, and what an utterance asks of cognition."""

from collections.abc import Iterable
from typing import NamedTuple

from max3.actors.skills.cognition.report import Hypothesis
from max3.events.conversation import Citation
from max3.language.phrasing import listed
from max3.language.templates import Grammar, Said
from max3.language.words import CLASS

GRAMMAR = Grammar("cognition")
DATA = GRAMMAR.data
REPLIES: dict[str, str] = DATA["replies"]
MISSING: dict[str, str] = DATA["missing"]
CUES, OWN, WEIGHTY, OPINIONS = (
    frozenset(DATA["words"][name].split()) for name in ("cues", "own", "weighty", "opinions")
)
YOU = "you"  # as memory cites the asker
MOST_SAID = 4  # hypotheses of each standing, the latest
SIGNS = "-−(√$£€."  # that are part of a claim, though of no word


class Wish(NamedTuple):
    intent: str
    claim: str = ""
    mode: str = ""


def wish_in(text: str) -> Wish | None:
    said = Said.of(text)
    if CUES.isdisjoint(said.words):
        return None
    for intent, slots in GRAMMAR.readings(said):
        claim = _with_signs(text, slots.get("claim", ""))
        if intent == "marked_tag" and not text.rstrip().endswith("?"):
            continue
        if intent in ("check", "deny", "tag", "world_tag", "marked_tag") and not _is_a_claim(claim):
            continue
        mode = next(
            (m for m, forms in DATA["lists"]["mode"].items() if slots.get("mode", "").lower() in forms.split("|")), ""
        )
        return Wish("tag" if intent == "marked_tag" else intent, claim, mode)
    return None


def _with_signs(text: str, claim: str) -> str:
    start = text.find(claim)
    end = start + len(claim)
    while claim and start and text[start - 1] in SIGNS and text[start - 2 : start] not in ("..", " –"):
        start -= 1
    return text[start : end + (text[end : end + 1] in ("%", "²", "³"))].strip('"“” ') if claim else ""


def _is_a_claim(claim: str) -> bool:
    words = Said.of(claim).words
    is_long_enough = len(words) > 2 or (len(words) == 2 and (claim[0].isdigit() or CLASS.pronouns.isdisjoint(words)))
    return is_long_enough and words[0] not in CLASS.wh | CLASS.prepositions - {"in", "by", "about", "over", "under"}


def told_of(hypotheses: list[Hypothesis]) -> str:
    sentences = []
    for status in ("open", "promoted", "refuted"):
        latest = sorted((each for each in hypotheses if each.status == status), key=lambda each: each.held_at)[::-1]
        latest.sort(key=lambda each: each.origin == "dream")
        if claims := [REPLIES[each.origin].format(claim=each.claim.rstrip(".?")) for each in latest]:
            sentences.append(REPLIES[status].format(claims=listed(claims, MOST_SAID)))
    return " ".join(sentences) or REPLIES["none_held"]


def names_of(sources: Iterable[Citation]) -> str:
    names = dict.fromkeys(REPLIES["own_word"] if each.source == YOU else each.source for each in sources)
    return listed(list(names))
