"""Who appears and speaks with whom, and what the text says that they are to each other."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise

from max3.actors.skills.library.cues import CLOSED, INVERSES, KIN
from max3.actors.skills.library.study.cast import Cast
from max3.actors.skills.library.study.families import (
    DESCENT,
    SURE_REACH,
    Statement,
    families,
    fathers,
    may_be_in_law,
    owner,
    surnames_of,
    twice_wed,
)
from max3.actors.skills.library.study.passages import Passage
from max3.events.books import Bond

MOST_BONDS = 300
REPLY_REACH = 2  # passages between a speech and its reply
MOST_ADJECTIVES = 2  # as in "her dear old aunt"
LOOSE = ("friend", "neighbour", "neighbor", "companion", "enemy")  # said of anyone once, so it takes twice


def bonds_of(passages: list[Passage], cast: Cast) -> list[Bond]:
    rank = {character.name: n for n, character in enumerate(cast.characters)}

    def pair(*names: str) -> tuple[str, ...]:
        return tuple(sorted(names, key=rank.__getitem__))

    together, exchanges = Counter[tuple[str, ...]](), Counter[tuple[str, ...]]()
    for mentions in cast.mentions:
        together.update(combinations(pair(*{name for name, _ in mentions}), 2))
    spoken = [(n, speaker) for n, speaker in enumerate(cast.speakers) if speaker]
    for (before, a), (after, b) in pairwise(spoken):
        if a != b and after - before <= REPLY_REACH and passages[before].chapter == passages[after].chapter:
            exchanges[pair(a, b)] += 1
    stated: dict[tuple[str, ...], Counter[Statement]] = defaultdict(Counter)
    for statement, count in _believed(passages, cast).items():
        stated[pair(statement[0], statement[2])][statement] += count
    bonds = []
    for key in dict.fromkeys([*stated, *dict((together + exchanges).most_common())]):
        # Kinship says more than friendship does.
        said = max(stated[key].items(), key=lambda each: (bool(KIN[each[0][1]]), each[1]))[0] if stated[key] else None
        a, b = (said[0], said[2]) if said else key
        kin = said[1] if said else ""
        inverse = INVERSES.get(kin, {}).get(cast.sexes[b])
        counts = {"together": together[key], "exchanges": exchanges[key]}
        bonds.append(Bond(a=a, b=b, stated=kin or None, inverse=inverse, **counts))
    return sorted(bonds[:MOST_BONDS], key=lambda bond: -bond.together - bond.exchanges)


def _believed(passages: list[Passage], cast: Cast) -> Counter[Statement]:
    """A wrong tie is worse than none, so whatever is in doubt is dropped."""
    surnames, said = surnames_of(cast), Counter[Statement]()
    for n, passage in enumerate(passages):
        for who, kin, whose in (*_stated(passage, n, cast), *_couples(passage, n, cast)):
            is_possible = who != whose and whose in surnames and (not KIN[kin] or cast.sexes[who] in (KIN[kin], ""))
            if is_possible and not may_be_in_law((who, kin, whose), surnames):
                said[who, kin, whose] += 1
    believed = Counter({each: count for each, count in said.items() if count > 1 or each[1] not in LOOSE})
    believed += families(passages, cast)
    for statement in twice_wed(believed):
        del believed[statement]
    return believed + Counter(fathers(believed, surnames))


def _stated(passage: Passage, number: int, cast: Cast) -> Iterator[Statement]:
    mentions, words = [pair for pair in cast.mentions[number] if pair[1].start >= 0], passage.words
    starting = {mention.start - mention.has_article: (name, mention.end) for name, mention in mentions}
    ending = {mention.end: (name, mention.start - mention.has_article) for name, mention in mentions}

    def word(at: int) -> str:
        return words[at].lower() if 0 <= at < len(words) else ""

    def named_from(at: int) -> str | None:
        name, end = starting.get(at, (None, 0))
        return name if word(end) != "'s" else None

    def subject_before(at: int) -> str | None:
        """Of "X, ..." and "X was ...", unless X ends a list or a longer phrase."""
        name, start = ending.get(at - 1, (None, 0))
        is_free = word(start - 1) not in ("of", ",", "and") or word(at - 1) != ","
        return name if word(at - 1) in (",", "was", "is") and is_free else None

    for at in (at for at in range(len(words)) if word(at) in KIN):
        kin, lead = word(at), at - 1
        while (
            at - lead <= MOST_ADJECTIVES
            and word(lead).isalpha()
            and word(lead) not in CLOSED
            and lead + 1 not in ending
        ):
            lead -= 1
        # Not as in "when she saw her father, Emma wept".
        is_set_off = word(at + 1) == "," and at + 2 in starting and word(starting[at + 2][1]) in (",", ".", ";")
        is_set_off = is_set_off and word(starting[at + 2][1] + 1) not in ("and", "or")  # nor in a list
        titled = named_from(at) if starting.get(at, ("", 0))[1] > at + 1 else None  # "his Aunt Polly"
        if titled and not titled.lower().startswith(kin):  # one known by another title may be a namesake
            continue
        after = titled or named_from(at + 1) or (named_from(at + 2) if is_set_off else None)
        if word(at + 1) in ("of", "to") and (whose := named_from(at + 2)):
            if who := subject_before(lead if word(lead) in ("the", "a", "an") else lead + 1):
                yield who, kin, whose
        elif word(lead) == "'s" and lead in ending:
            is_closed = not word(at + 1).isalpha() if word(ending[lead][1] - 1) == "," else True
            if who := after or (subject_before(ending[lead][1]) if is_closed and word(at + 1) != "'s" else None):
                yield who, kin, ending[lead][0]
        elif kin in DESCENT and word(lead) == "my" and passage.label:
            continue  # on the stage, "my son Paris" is a courtesy
        elif after and (whose := owner(passage, number, cast, lead, after, SURE_REACH)):
            yield after, kin, whose


def _couples(passage: Passage, number: int, cast: Cast) -> Iterator[Statement]:
    """As in "Mr. and Mrs. Bennet" and "Jane married Bingley"."""
    mentions, words = cast.mentions[number], passage.words
    for name, mention in mentions:
        before = [word for word in words[max(mention.start - 3, 0) : max(mention.start, 0)] if word != "."]
        if mention.name.title == "mrs" and before[-2:] == ["Mr", "and"]:
            husband = str(mention.name._replace(title="mr"))
            yield from ((name, "wife", each.name) for each in cast.characters if husband in (each.name, *each.aliases))
    for (a, first), (b, second) in pairwise(mentions):
        between = " ".join(words[first.end : second.start]) if first.end > 0 else ""
        is_wed = between in ("married", "had married", "was married to") and words[second.end :][:1] != ["'s"]
        if is_wed and cast.sexes[a] and not passage.is_spoken[first.start]:
            yield a, "wife" if cast.sexes[a] == "f" else "husband", b
