"""Which of a book's names are characters, and who speaks each passage."""

from collections import Counter, defaultdict
from typing import NamedTuple

from max3.actors.skills.library.cues import KIN, PLAIN_TITLES, TITLES, WORDS
from max3.actors.skills.library.study.aliases import DOMINANT, Aliases
from max3.actors.skills.library.study.names import NARRATOR, Finder, Mention, Name
from max3.actors.skills.library.study.passages import Passage
from max3.events.books import Character
from max3.language import lexicon
from max3.language.words import CLASS

MOST_CHARACTERS, MOST_ALIASES = 60, 8
FEWEST_MENTIONS, FEW = 2, 4  # with only a few, a place in a list may pass for being spoken to
FEWEST_UNNAMED = 3  # speeches of "the cook", for that to be someone
ALIVE = 0.06  # the share of a name's mentions in which it speaks or acts. Ships and towns have about 0.02
PLAINLY_ALIVE = 0.15  # what it takes if the dictionary knows the name as a place, a time, a people or a thing
TALK = 0.03  # the share of its passages with speech in them that any story has
PLACED = 0.25  # the share after "in" or "at" that marks a place
USUAL = 0.15  # the share of their mentions that a fuller name needs, to be the one shown
SPEECH_REACH = 4  # words between a speech and its speaker's name, or twice that if the name comes first
ROLE_REACH = 4  # words
NOT_SOMEONE = ("location", "time period", "language", "body of water", "land", "social group", "inhabitant")


class Cast(NamedTuple):
    characters: list[Character]
    mentions: list[list[tuple[str, Mention]]]  # for each passage, with the character's name
    speakers: list[str | None]  # for each passage
    sexes: dict[str, str]
    others: Counter[str]  # the names of places and things


def cast_of(passages: list[Passage]) -> Cast:
    found = list(Finder(passages).mentions())
    found += _labelled(passages, counts := Counter(mention.name for mention in found))
    aliases, groups = Aliases(found), defaultdict[Name, list[Mention]](list)
    for mention in found:
        groups[aliases.of(mention.name)].append(mention)
    cast = Cast([], [[] for _ in passages], [None] * len(passages), {}, Counter())
    is_play = any(passage.label for passage in passages)
    has_talk = sum(bool(passage.speeches) for passage in passages) > TALK * len(passages)
    for key, group in sorted(groups.items(), key=lambda pair: -len(pair[1])):
        name, *others = _names(group, aliases)
        one = Name(key.title, (key.words[-1].removesuffix("s"),))
        is_family = key.title in PLAIN_TITLES and one.words != key.words[-1:] and DOMINANT * counts[one] > counts[key]
        if not _is_someone(group, is_play, has_talk) or name in cast.sexes or is_family:  # "the Miss Bennets"
            cast.others[name] = len(group)
        elif len(cast.characters) < MOST_CHARACTERS:
            character = Character(
                name=name,
                aliases=tuple(others[:MOST_ALIASES]),
                mentions=len(group),
                speeches=len({each.passage for each in group if each.speaks and passages[each.passage].speeches}),
                first_chapter=min(passages[mention.passage].chapter for mention in group),
                role=_role(group, passages),
            )
            cast.characters.append(character)
            cast.sexes[name] = aliases.sex(key)
            for mention in group:
                cast.mentions[mention.passage].append((name, mention))
    for n, mentions in enumerate(cast.mentions):
        mentions.sort(key=lambda pair: pair[1].start)
        speakers = {name for name, mention in mentions if mention.speaks and _is_by_a_speech(mention, passages[n])}
        cast.speakers[n] = speakers.pop() if len(speakers) == 1 and passages[n].speeches else None
    return cast


def _is_by_a_speech(mention: Mention, passage: Passage) -> bool:
    near = passage.is_spoken[max(mention.start - SPEECH_REACH, 0) : mention.end + 2 * SPEECH_REACH]
    return mention.start < 0 or any(near)


def _labelled(passages: list[Passage], counts: Counter[Name]) -> list[Mention]:
    """A play's speakers. Old editions shorten them, so "Ham." is the commonest name that begins so."""
    names = {}
    for label in {passage.label for passage in passages if passage.label}:
        first, *rest = words = tuple(label.replace(".", "").title().replace(" Of ", " of ").replace("’S", "’s").split())
        name = Name(first.lower(), tuple(rest)) if rest and first.lower() in TITLES else Name("", words)
        longer = (each for each, _ in counts.most_common() if len(each.words) == 1 and str(each).startswith(first))
        names[label] = name if rest or label.isupper() else next(longer, name)
    return [
        Mention(names[passage.label], n, -1, -1, False, True, True, False, False, "")
        for n, passage in enumerate(passages)
        if passage.label and passage.label.lower().split()[0] not in WORDS.nobody - TITLES.keys()
    ]


def _names(group: list[Mention], aliases: Aliases) -> list[str]:
    counts = Counter(mention.name for mention in group).most_common()
    commonest = set(counts[0][0].words)
    usual = (name for name, count in counts if count >= USUAL * len(group) and commonest <= set(name.words))
    shown = max(usual, key=lambda name: len(name.words) + bool(name.title) / 2, default=counts[0][0])
    names = dict.fromkeys([shown, *(name for name, _ in counts)])
    return [f"the {name}" if aliases.takes_the(name) or name == NARRATOR else str(name) for name in names]


def _is_someone(group: list[Mention], is_play: bool, has_talk: bool) -> bool:
    name, count = Counter(mention.name for mention in group).most_common(1)[0][0], len(group)
    last, speeches = name.words[-1].lower(), sum(mention.speaks for mention in group)
    if name.words[0].islower() and not name.title:
        return speeches >= FEWEST_UNNAMED
    is_thing = 2 * sum(mention.has_article for mention in group) > count
    if count < FEWEST_MENTIONS or (is_play and not speeches) or (last in TITLES and not (is_thing or is_play)):
        return False
    alive = sum(
        1 if mention.speaks or mention.acts else mention.is_addressed * (0.5 + (count > FEW) / 2) for mention in group
    )
    if last in CLASS.times and len(name.words) == 1 and not name.title:  # "Monday came", but Friday speaks
        return speeches >= FEWEST_UNNAMED or (alive > FEW and alive > PLAINLY_ALIVE * count)
    titled = sum(mention.name.title not in ("", "st", "saint") for mention in group)
    if is_play or titled > PLAINLY_ALIVE * count or speeches > max(1, ALIVE * count):
        return True
    if sum(mention.is_where for mention in group) > PLACED * count or (name.words[1:] and last in WORDS.places):
        return False
    whole = " ".join(name.words).lower()
    if name.words[0].lower() in WORDS.women - CLASS.times and not is_thing:
        return True
    is_other = whole in CLASS.times or any(lexicon.is_mostly(whole, part) for part in ("adj", "adv", "verb"))
    is_other |= any(lexicon.is_a(whole, kind) for kind in NOT_SOMEONE)
    if not has_talk and lexicon.is_common(last) and not lexicon.is_a(last, "person", 3):
        return False  # an old treatise gives any noun a capital
    is_many = is_thing and last.endswith("s") and not last.endswith("ss")
    if is_many or (is_thing and not speeches and not any(lexicon.is_a(last, kind) for kind in ("person", "animal"))):
        return False
    return alive > (PLAINLY_ALIVE if is_other or is_thing else ALIVE) * count and alive >= 1 + (is_other or count > FEW)


def _role(group: list[Mention], passages: list[Passage]) -> str | None:
    """As in "Starbuck, the chief mate" and "Dinah was the cat"."""
    roles = Counter[str]()
    for mention in (each for each in group if each.end > 0 and not passages[each.passage].is_spoken[each.start]):
        words = passages[mention.passage].words
        link, article, *rest = [*words[mention.end : mention.end + ROLE_REACH + 3], "", ""]
        is_object = mention.start > 0 and words[mention.start - 1] in CLASS.prepositions | {",", "and"}
        if (link, article) in ((",", "a"), (",", "an"), (",", "the"), ("was", "the")) and not is_object:
            phrase = rest[: next((n for n, word in enumerate(rest) if word in (",", ".", ";", ")", "of", "who")), 0)]
            is_plain = phrase and all(word.islower() and word not in CLASS.prepositions | {"and"} for word in phrase)
            noun = phrase[-1] if is_plain else ""
            if noun and noun not in WORDS.anybody and lexicon.lemma(noun, "noun") == noun:
                is_calling = noun not in KIN and lexicon.is_a(noun, "person") and lexicon.is_mostly(noun, "noun")
                roles[noun] += is_calling or lexicon.is_a(noun, "animal")
    return next((role for role, count in roles.most_common(1) if count), None)
