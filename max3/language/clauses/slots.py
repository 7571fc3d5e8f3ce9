"""Which of a thing's usual properties a clause gives, so that paraphrases meet and a change replaces."""

from max3.language import lexicon
from max3.language.clauses import CLOSED, DATA, DEFINITE, ENDS_A_NOUN, KIND
from max3.language.clauses.nouns import (
    KIN,
    ME,
    Chain,
    chain,
    is_a_trait,
    is_being,
    is_name,
    is_person,
    is_someone,
    owner_of,
)
from max3.language.clauses.predicates import Predicate
from max3.language.clauses.tokens import Phrase, first_of, has_any, key_at, keys, opens, without
from max3.language.words import stem

SLOTS = DATA["slots"]
SINGLE = frozenset(name for name, slot in SLOTS.items() if slot.get("single"))
IMPLIES = {name: frozenset(map(stem, slot.get("implies", "").split())) for name, slot in SLOTS.items()}
BY_VERB: dict[str, str] = {said: name for name, slot in SLOTS.items() for said in slot.get("said", ())}
BY_NOUN: dict[str, str] = {noun: name for name, slot in SLOTS.items() for noun in slot.get("nouns", ())}
VERB_SLOTS = frozenset(BY_VERB.values())
CAREERS = ("home", "employer", "job", "school")  # those whose past values are a life's history
FEELING, STAYING = KIND.liking | KIND.disliking, KIND.placing | KIND.resting
OPENS_A_PLACE = KIND.places | {"to", "with"}
BEFORE_AN_AGE, AFTER_AN_AGE = KIND.adverbs | KIND.roughly, KIND.units | CLOSED | {"believe", "now"}
OLDEST = 125
RARE_SENSES, RARE_SHARE = 7, 0.1  # "olive" is a colour only far down its senses, but is used as an adjective


def is_colour(key: str) -> bool:
    is_adjective = lexicon.share(key, "adj") > RARE_SHARE
    return lexicon.is_a(key, "colour") or (is_adjective and lexicon.is_a(key, "colour", RARE_SENSES))


def slot_of(subject: Phrase, said: Predicate, has_time: bool) -> tuple[str, Phrase]:
    """The slot, and whose it is if not the subject's."""
    verb, value = said.verb, said.object
    if verb in KIND.placing and (place := first_of(value, OPENS_A_PLACE, 1)) < len(value):
        return "place", value[:place]  # "I put the key in the jar"
    if verb in ("call", "name") and has_any(said.relation, KIND.be) and said.aspect != "ongoing":
        return "name", ()
    if verb in FEELING or (verb == "stand" and said.negated):
        return "liking", ()
    if verb == "visit" or (verb == "be" and said.link == "to" and "been" in keys(said.relation)):
        return "visit", ()
    if verb == "be":
        return _of_being(subject, said, has_time)
    if not is_someone(subject):
        return _of_a_thing(said), ()
    if slot := _by_idiom(said):
        return slot, ()
    if verb == "have" and has_time and value:
        return "time", value  # "I have an exam on Friday"
    return _by_verb(said), ()


def _of_a_thing(said: Predicate) -> str:
    if said.link in KIND.places and said.verb in STAYING:  # "the mop lives in the shed"
        return "place"
    return BY_VERB[said.verb] if said.verb in ("cost", "weigh", "expire", "run out") else ""


def _by_idiom(said: Predicate) -> str:
    verb, value = said.verb, said.object
    if opens(value[-3:], "for a living"):
        return "job"
    if verb == "turn" and _is_age(value):
        return "age"
    if verb in ("have", "get", "start", "take") and "job" in keys(value[:3]) and not has_any(value, KIND.job_hunting):
        return "job" if "as" in keys(value) else "employer"
    if verb == "go" and said.link == "to" and has_any(value, KIND.schools) and "with" not in keys(value):
        return "school"
    return "employer" if verb == "start" and said.link in ("at", "with") else ""


def _by_verb(said: Predicate) -> str:
    if slot := BY_VERB.get(f"{said.verb} {said.link}".strip()):
        return slot if _has_usual_object(said) else ""
    return BY_VERB[said.verb] if said.verb in ("study", "speak", "weigh") else ""


def _has_usual_object(said: Predicate) -> bool:
    """One drives a car, but also drives the children to school, and joins a gym as well as a firm."""
    first, is_named = key_at(said.object, 0), any(map(is_name, said.object[:1]))
    match said.verb:
        case "drive":
            return first in KIND.indefinite or (is_named and len(said.object) <= 2)
        case "move":
            return bool(said.link) or first == "house"
        case "live":
            return first not in KIND.moods
        case "work":
            return not (said.link == "in" and is_named)  # a town, and no line of work
        case "join" | "attend" | "date":
            return is_named
    return True


def _of_being(subject: Phrase, said: Predicate, has_time: bool) -> tuple[str, Phrase]:
    links, value = chain(subject), said.object
    if not links or not value:
        return "time" if links and has_time else "", ()
    if slot := _by_noun(links, said):
        return slot, owner_of(subject)
    if _is_a_plight(said):
        return "state", ()
    if said.link:
        return _by_preposition(links, said, is_someone(subject)), ()
    if not KIND.attributes.isdisjoint(links[-1]):
        return "value", ()
    if said.aspect == "former" and value[0].key in KIND.indefinite and is_someone(subject):
        return "job", ()  # "he used to be a coastguard"
    return _of_someone(links, value) if is_someone(subject) else _of_something(value, has_time), ()


def _is_a_plight(said: Predicate) -> bool:
    """It is put like a place and is none: "out of a job", "in debt", "down on my luck"."""
    words = said.relation[-1:] + said.object if said.link else said.object
    start = next((n for n, word in enumerate(words) if word.key not in KIND.prepositions | KIND.places), len(words))
    thing = without(words[start : first_of(words, ENDS_A_NOUN, start + 1)], KIND.adverbs)
    if words[0].key not in KIND.places or not thing or is_name(thing[-1]):
        return False
    noun, is_definite = thing[-1].key, thing[0].key in DEFINITE
    if opens(words, "out of"):
        return not is_definite and not any(lexicon.is_a(noun, kind, depth=2) for kind in ("location", "building"))
    is_felt = lexicon.is_a(noun, "condition") or lexicon.is_a(noun, "feeling")
    return thing[0].key != "the" and (is_felt or noun in KIND.plights)


def _by_noun(links: Chain, said: Predicate) -> str:
    """As in "my address is 4 Elm Road", but not "my school is a mess", "my job is dull" or "my car is at Jo's"."""
    slot, value = BY_NOUN.get(" ".join(links[-1]), ""), said.object
    if len(links) == 1 or said.link not in ("", "at") or _is_adjective(value):
        return ""
    if slot == "car" and (said.link or value[0].key[0].isdigit()):
        return ""
    return slot if slot == "job" or value[0].key not in KIND.indefinite or any(map(is_name, value)) else ""


def _by_preposition(links: Chain, said: Predicate, someone: bool) -> str:
    if someone and said.link in ("at", "in") and has_any(said.object, KIND.schools):
        return "school"
    if said.link == "with" and not someone:  # "the mortgage is with Halifax"
        return "provider"
    if slot := BY_VERB.get(f"be {said.link}"):
        return slot
    if said.link in KIND.places and not (links[-1] == ME and said.link == "on"):  # "I'm on statins"
        return "place"
    return "" if someone else "value"


def _of_someone(links: Chain, value: Phrase) -> str:
    first = value[0]
    if first.key[0].isdigit() and ("'" in first.text or has_any(value, KIND.heights)):
        return "height"
    if _is_age(value):
        return "age"
    if first.key in KIND.indefinite:
        return "job" if _is_occupation(value) or (links[-1] == ME and _is_new_role(value)) else "kind"
    if first.key in KIND.places:
        return "place"
    is_named = is_name(first) or first.key in KIND.titles or (len(value) == 1 and not _is_adjective(value))
    is_role = links[-1] != ME and is_being(links[-1][-1])
    return (
        "name" if is_role and is_named and not (is_a_trait(first) or lexicon.is_mostly(first.key, "adj")) else "state"
    )


def _of_something(value: Phrase, has_time: bool) -> str:
    if _is_age(value) and "old" in keys(value):
        return "age"
    if value[0].key in KIND.indefinite:
        return "kind"
    if len(value) <= 2 and is_colour(value[-1].key):
        return "colour"
    if value[0].key in KIND.places:
        return "place"
    return "state" if _is_adjective(value) else "time" if has_time else "value"


def _is_adjective(value: Phrase) -> bool:
    return len(value) <= 2 and not is_name(value[0]) and lexicon.is_often(value[-1].key, "adj")


def _is_age(value: Phrase) -> bool:
    words = " ".join(keys(without(value, BEFORE_AN_AGE))).split()
    if not words or not words[0].replace(".", "").isdecimal() or float(words[0].partition(".")[0] or 0) > OLDEST:
        return False
    return len(words) == 1 or words[1] in AFTER_AN_AGE


def _is_new_role(value: Phrase) -> bool:
    """As in "I'm a team lead now", where the dictionary knows of no such person."""
    return value[-1].key == "now" and not any(is_being(key) or key in KIND.diets for key in keys(value))


def _is_occupation(value: Phrase) -> bool:
    people = [key for key in keys(value[1 : first_of(value, CLOSED, 1)]) if is_person(key)]
    if not people:
        return False
    noun = people[-1]
    is_a_doer = noun.endswith(("ist", "er", "or")) and noun not in KIN and noun not in KIND.pastimes
    return is_a_doer or any(lexicon.is_a(noun, kind, depth=2) for kind in KIND.occupations)
