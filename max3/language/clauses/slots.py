"""Which of a thing's usual properties a clause gives, so that paraphrases meet and a change replaces."""

from collections.abc import Iterable

from max3.language import lexicon
from max3.language.clauses import CLOSED, DATA, KIND
from max3.language.clauses.nouns import KIN, ME, chain, is_being, is_name, is_person, is_someone
from max3.language.clauses.tokens import Phrase, keys
from max3.language.clauses.verbs import Predicate
from max3.language.words import stem

SLOTS = DATA["slots"]
SINGLE = frozenset(name for name, slot in SLOTS.items() if slot.get("single"))
IMPLIES = {name: frozenset(map(stem, slot.get("implies", "").split())) for name, slot in SLOTS.items()}
BY_VERB = {said: name for name, slot in SLOTS.items() for said in slot.get("said", ())}
BY_NOUN = {noun: name for name, slot in SLOTS.items() for noun in slot.get("nouns", ())}
VERB_SLOTS = frozenset(BY_VERB.values())
CAREERS = ("home", "employer", "job", "school")  # those whose past values are a life's history
OLDEST = 125


def is_colour(key: str) -> bool:
    return lexicon.is_a(key, "colour", 7) and (lexicon.share(key, "adj") > 0.1 or lexicon.is_a(key, "colour"))


def slot_of(subject: Phrase, said: Predicate, has_time: bool) -> tuple[str, Phrase]:
    """The slot, and whose it is if not the subject's."""
    value = keys(said.object)
    if said.verb in KIND.placing and (thing := _placed(said.object)):
        return "place", thing
    if said.verb in ("call", "name") and not KIND.be.isdisjoint(keys(said.relation)) and said.aspect != "ongoing":
        return "name", ()
    if said.verb in KIND.liking | KIND.disliking or (said.verb == "stand" and said.negated):
        return "liking", ()
    if said.verb == "visit" or (said.link == "to" and "been" in keys(said.relation) and said.verb == "be"):
        return "visit", ()
    if said.verb == "be":
        return _predicated(subject, said, has_time)
    if is_someone(subject):
        if value[-3:] == ("for", "a", "living"):
            return "job", ()
        if said.verb == "turn" and _is_age(value):
            return "age", ()
        if (
            said.verb in ("have", "get", "start", "take")
            and "job" in value[:3]
            and not {"interview", "offer", "application"} & set(value)
        ):
            return "job" if "as" in value else "employer", ()
        if said.verb == "go" and said.link == "to" and not KIND.schools.isdisjoint(value):
            return "school", ()
        if said.verb == "have" and has_time and value:
            return "time", said.object
        if said.verb == "start" and said.link in ("at", "with"):
            return "employer", ()
        return _by_verb(said), ()
    if said.link in KIND.places and said.verb in KIND.placing | {"live", "go", "sit", "stay", "belong"}:
        return "place", ()
    return BY_VERB.get(said.verb, "") if said.verb in ("cost", "weigh", "expire", "run out") else "", ()


def _by_verb(said: Predicate) -> str:
    slot = BY_VERB.get(f"{said.verb} {said.link}".strip(), "")
    if slot in ("study", "play", "medicine", "loan", "fear") or not slot:
        return slot or (BY_VERB.get(said.verb, "") if said.verb in ("study", "speak", "weigh") else "")
    if said.link == "in" and said.verb == "work" and is_name(said.object[0]):
        return ""  # a town, and no line of work
    is_aside = said.verb in ("drive", "move", "join", "attend", "date") and not _is_own_kind(said)
    return "" if is_aside else slot


def _is_own_kind(said: Predicate) -> bool:
    """One drives a car, but also drives the children to school, and joins a gym as well as a firm."""
    value = keys(said.object)
    if said.verb == "drive":
        return value[:1] in (("a",), ("an",)) or (bool(value) and is_name(said.object[0]) and len(value) < 3)
    if said.verb == "move":
        return bool(said.link) or value[:1] == ("house",)
    return bool(value) and is_name(said.object[0])


def _placed(words: Phrase) -> Phrase:
    """The key, in "the key in the jar"."""
    said = keys(words)
    place = next((n for n in range(1, len(said)) if said[n] in KIND.places | {"to", "with"}), 0)
    return words[:place]


def _is_age(value: tuple[str, ...]) -> bool:
    words = [
        part for key in value if key not in KIND.adverbs | {"a", "nearly", "almost", "about"} for part in key.split()
    ]
    is_number = bool(words) and words[0].replace(".", "").isdigit() and float(words[0].partition(".")[0]) <= OLDEST
    return is_number and (not words[1:] or words[1] in KIND.units | CLOSED | {"believe", "now"})


def _predicated(subject: Phrase, said: Predicate, has_time: bool) -> tuple[str, Phrase]:
    links, value = chain(subject), keys(said.object)
    if not links:
        return "", ()
    noun, someone = links[-1], is_someone(subject)
    if not value:
        return "time" if has_time else "", ()
    is_definite = (
        value[0] not in ("a", "an") or noun[0] in ("job", "occupation", "profession") or any(map(is_name, said.object))
    )
    if (
        len(noun) == 1
        and len(links) > 1
        and noun[0] in BY_NOUN
        and said.link in ("", "at")
        and is_definite
        and not _is_adjective(said)
        and not (noun[0] == "car" and (said.link or value[0][0].isdigit()))
    ):
        return BY_NOUN[noun[0]], _owner(subject)
    if said.link:
        is_place = said.link in KIND.places and not (someone and links[-1] == ME and said.link == "on")
        if someone and said.link in ("at", "in") and not KIND.schools.isdisjoint(value):
            return "school", ()
        if said.link == "with" and not someone:
            return "provider", ()
        return BY_VERB.get(f"be {said.link}") or ("place" if is_place else "value" if not someone else ""), ()
    if not KIND.attributes.isdisjoint(noun):
        return "value", ()
    if (
        someone
        and value[0][0].isdigit()
        and ("'" in said.object[0].text or not {"foot", "feet", "ft", "cm", "tall"}.isdisjoint(value))
    ):
        return "height", ()
    if _is_age(value) and (someone or "old" in value):
        return "age", ()
    if value[0] in ("a", "an"):
        is_new_role = (
            value[-1] == "now" and links[-1] == ME and not any(is_being(key) or key in KIND.diets for key in value)
        )
        return "job" if is_new_role or (someone and _is_occupation(value)) else "kind", ()
    if is_colour(value[-1]) and not someone and len(value) < 3:
        return "colour", ()
    if value[0] in KIND.places:
        return "place", ()
    if someone:
        is_named = is_name(said.object[0]) or value[0] in KIND.titles or (len(value) == 1 and not _is_adjective(said))
        is_described = links[-1] != ME and is_being(noun[-1])
        return "name" if is_described and is_named and not lexicon.share(value[0], "adj") > 0.6 else "state", ()
    return "state" if _is_adjective(said) else "time" if has_time else "value", ()


def _is_adjective(said: Predicate) -> bool:
    return not is_name(said.object[0]) and len(said.object) < 3 and lexicon.share(said.object[-1].key, "adj") > 0.4


def _is_occupation(value: Iterable[str]) -> bool:
    noun = ""
    for key in list(value)[1:]:
        if key in CLOSED:
            break
        noun = key if is_person(key) else noun
    is_a_doer = (
        noun.endswith(("ist", "er", "or"))
        and noun not in KIN
        and noun not in ("smoker", "drinker", "owner", "lover", "member")
    )
    return is_a_doer or (bool(noun) and any(lexicon.is_a(noun, kind, 2) for kind in KIND.occupations))


def _owner(words: Phrase) -> Phrase:
    said = keys(words)
    return words[: len(said) - 1 - said[::-1].index("'s")] if "'s" in said else words[:1]
