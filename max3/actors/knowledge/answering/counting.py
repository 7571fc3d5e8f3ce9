"""How many there are of something that a source lists in full."""

from collections import Counter

from max3.actors.knowledge.answering.inquiry import Finding, Inquiry
from max3.actors.knowledge.answering.lookup import Lookup
from max3.actors.knowledge.answering.walks import listing
from max3.events.vocabulary import THING
from max3.language.frames import HARMLESS, RANKING
from max3.language.phrasing import listed, plural
from max3.language.words import Words

ANYWHERE = HARMLESS - {"its", "their", "it", "they"} | {"world", "earth", "total", "know", "exist", "seven"}


def whole_list(inquiry: Inquiry, words: Words) -> Finding | None:
    """Of every one in the world: "name the continents"."""
    nouns = [word for word in words if word not in ANYWHERE]
    for category, cues in RANKING.categories.items():
        if (
            len(nouns) == 1
            and nouns[0] in cues
            and nouns[0].endswith("s")
            and (found := listing(inquiry, category, None))
        ):
            return found._replace(intent="list")
    return None


def count(lookup: Lookup, words: Words) -> Finding | None:
    found = whole_list(lookup.inquiry, words) or lookup.find(words) or lookup.find(("which", *words))
    if found is None or found.total is None:
        return None
    is_amount = any(entity.number is not None for entity in found.entities)  # "how many wheels does the van have"
    if is_amount or not found.total or found.intent in ("list", "cities", "countries", "states"):
        return found._replace(intent="count")
    kinds = Counter(entity.category for entity in found.entities)
    tally = [f"{number:,} {plural(kind) if number > 1 else kind}" for kind, number in kinds.items()]
    is_plain = not kinds.keys() <= {"country", "territory", "language"} or THING in kinds
    return found._replace(intent="count", opening=f"I count {f'{found.total:,}' if is_plain else listed(tally)}.")
