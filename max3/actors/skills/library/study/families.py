"""Kin whom the text seldom names in one breath. "Her father", said again and again beside a Mr. Bennet, is he."""

from collections import Counter
from collections.abc import Collection, Iterator

from max3.actors.skills.library.cues import KIN
from max3.actors.skills.library.study.cast import Cast
from max3.actors.skills.library.study.passages import Passage
from max3.language.words import CLASS

OWNER_REACH = 25  # words back from "his" or "her", where it takes several passages to make a tie
SURE_REACH = 10  # where one is enough
FEWEST_PASSAGES = 3
NARRATOR = "the narrator"
ONE_EACH, SEVERAL = ("father", "mother", "husband", "wife"), ("sister", "brother")
DESCENT, SPOUSES = ("father", "mother", "son", "daughter"), ("husband", "wife")
BY_BLOOD, WIVES = DESCENT + SEVERAL, ("Mrs.", "Lady")
Statement = tuple[str, str, str]  # someone, what they are, and whose


def owner(passage: Passage, number: int, cast: Cast, at: int, other: str = "", reach: int = OWNER_REACH) -> str | None:
    """Whom "my", "his" or "her" means, where there can be no doubt."""
    pronoun = passage.words[at].lower() if at >= 0 else ""
    if pronoun == "my":
        return cast.speakers[number] if passage.is_spoken[at] else NARRATOR
    if not (sex := {"his": "m", "her": "f"}.get(pronoun)):
        return None
    start = max((n for n in range(max(at - OWNER_REACH, 0), at) if passage.words[n] in ".!?"), default=at - OWNER_REACH)
    named = [(name, mention) for name, mention in cast.mentions[number] if max(start, -1) < mention.start < at]
    ends = {name: mention.end for name, mention in named if name != other and cast.sexes[name] in (sex, "")}
    if len(ends) != 1:
        return None
    ((name, end),) = ends.items()
    known = {n for _, mention in named for n in range(mention.start, mention.end)}
    has_stranger = any(n not in known and _may_be_someone(passage.words, n) for n in range(end, at))
    return name if at - end <= reach and not has_stranger else None


def _may_be_someone(words: list[str], at: int) -> bool:
    """As in "to Valentio and his cousin", but not "to Bath with his cousin"."""
    return words[at].istitle() and (words[at - 1] not in CLASS.prepositions or words[at + 1] == "and")


def surnames_of(cast: Cast) -> dict[str, set[str]]:
    names = {each.name: [name.split() for name in (each.name, *each.aliases)] for each in cast.characters}
    return {who: {name[-1] for name in own if name[1:] and name[0] != "the"} for who, own in names.items()}


def may_be_in_law(statement: Statement, surnames: dict[str, set[str]]) -> bool:
    """Old books call an in-law "brother" or "son". Blood kin share a surname, unless a marriage has changed one."""
    who, kin, whose = statement
    is_apart = bool(surnames[who] and surnames[whose]) and surnames[who].isdisjoint(surnames[whose])
    return kin in BY_BLOOD and is_apart and not any(name.startswith(WIVES) for name in (who, whose))


def _couple(statement: Statement) -> tuple[str, str]:
    who, kin, whose = statement
    return (who, whose) if kin == "wife" else (whose, who)


def twice_wed(statements: Collection[Statement]) -> list[Statement]:
    """A "Mrs. Dashwood" with two husbands is two women, and there is no telling which is which."""
    marriages = [each for each in statements if each[1] in SPOUSES]
    spouses = Counter(name for couple in set(map(_couple, marriages)) for name in couple)
    return [each for each in marriages if max(spouses[each[0]], spouses[each[2]]) > 1]


def fathers(statements: Collection[Statement], surnames: dict[str, set[str]]) -> Iterator[Statement]:
    """A mother's husband, if the child has his surname."""
    couples = [_couple(each) for each in statements if each[1] in SPOUSES]
    for mother, _, child in (each for each in statements if each[1] == "mother"):
        yield from (
            (man, "father", child) for wife, man in couples if wife == mother and surnames[man] & surnames[child]
        )


def families(passages: list[Passage], cast: Cast) -> Counter[Statement]:
    """Only among those who share a surname, which is what makes it safe."""
    surnames, seen = surnames_of(cast), Counter[Statement]()
    for number, passage in enumerate(passages):
        near = {name for mentions in cast.mentions[max(number - 1, 0) : number + 2] for name, _ in mentions}
        for kin, whose in dict.fromkeys(_spoken_of(passage, number, cast)):
            for who in sorted(near - {whose}):
                if (
                    surnames[who] & surnames.get(whose, set())
                    and cast.sexes[who] == KIN[kin]
                    and _fits(who, kin, whose)
                ):
                    seen[who, kin, whose] += 1
    kept, taken = Counter[Statement](), set()
    for (who, kin, whose), count in seen.most_common():
        if count >= FEWEST_PASSAGES and (kin, whose) not in taken:  # of several sisters, only the likeliest
            kept[who, kin, whose] = count
            taken.add((kin, whose))
    return kept


def _spoken_of(passage: Passage, number: int, cast: Cast) -> Iterator[tuple[str, str]]:
    for at, word in enumerate(passage.words):
        if word in ONE_EACH + SEVERAL and (whose := owner(passage, number, cast, at - 1)):
            yield word, whose


def _fits(who: str, kin: str, whose: str) -> bool:
    """A Mrs. has her surname from her husband, and so shares it with no parent, sister or brother."""
    is_wife, is_owner_a_wife = (name.startswith(WIVES) for name in (who, whose))
    if kin == "husband":
        return is_owner_a_wife
    is_elder = len(who.split()) > 1 and who.split()[0] in ("Mr.", "Sir", "Dr.", "Lord", "Captain", "Colonel")
    return not is_owner_a_wife and is_wife == (kin in ("mother", "wife")) and (kin != "father" or is_elder)
