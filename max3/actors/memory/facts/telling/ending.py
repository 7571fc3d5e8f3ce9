"""Facts that end with nothing in their place: "I sold the car", "I don't smoke any more"."""

from max3.actors.memory.facts.fact import Fact, Proposition
from max3.actors.memory.facts.view import View
from max3.language.clauses import KIND
from max3.language.clauses.nouns import identity, is_someone
from max3.language.clauses.slots import IMPLIES
from max3.language.clauses.tokens import content, keys, tokens
from max3.language.clauses.verbs import is_past
from max3.language.meaning import SAME, likeness, roots
from max3.language.words import stem

# What "I left X" and the like can put an end to. None is anything that is done.
ENDS: dict[str, frozenset[str] | None] = {
    **dict.fromkeys(("leave", "resign", "retire", "fire", "sack", "lose"), frozenset({"employer", "job", "school"})),
    **dict.fromkeys(("sell", "scrap", "trade"), frozenset({"car", "kind", "have", "own"})),
    **dict.fromkeys(("quit", "stop", "give up", "pack in", "jack in", "finish", "drop", "cancel"), None),
    "graduate": frozenset({"school", "student"}),
    "grow out": frozenset({"allergy", "fear"}),
    **dict.fromkeys(("break up", "split up", "divorce"), frozenset({"spouse", "partner"})),
}
UNRESOLVED = frozenset({"it", "that", "this", "them", "those", "him", "her"})


def is_an_ending(new: Proposition) -> bool:
    return new.said.verb in ENDS and not new.said.negated and not new.said.slot


def is_parted_with(new: Proposition) -> bool:
    """Its subject is what went: "the car's been sold", but not "the car is being sold" or "the shop sold out"."""
    said = new.said
    if said.verb not in KIND.parting or said.negated or is_someone(new.subject):
        return False
    verbs = keys(tokens(said.relation))
    is_done = any(map(is_past, verbs)) and KIND.unfinished.isdisjoint(verbs) and KIND.modals.isdisjoint(verbs)
    return is_done and (not new.object or verbs[-1] in ("to", "for"))


def is_a_dismissal(new: Proposition) -> bool:
    """ "Got made redundant" and "was laid off", but not "is being laid off"."""
    is_over = new.keys[-3:-2] in (("got",), ("was",), ("been",)) and not new.said.negated
    return is_over and new.keys[-2:] in (("made", "redundant"), ("laid", "off"))


def is_calling_off(fact: Proposition) -> bool:
    said = fact.said
    is_off = said.verb in ("be", "call") and (fact.keys[-1:] == ("off",) or "called off" in said.text)
    return not said.negated and (said.verb == "cancel" or is_off)


def called_off(new: Proposition, view: View) -> list[Fact]:
    """The occasion in "my flight has been cancelled" or "they cancelled my flight". Of several, the next."""
    thing = new.object if new.said.verb == "cancel" and new.value else new.subject
    olds = (old for reading in view.readings(thing) for old in view.under(identity(reading)))
    coming = [(when.start, old) for old in olds if (when := old.said.when) and when.end > view.now and view.holds(old)]
    day = new.said.when.start if new.said.when else min((start for start, _ in coming), default=view.now)
    return [old for start, old in coming if start.date() == day.date()]


def ends(new: Proposition, old: Fact) -> bool:
    slots, was = ENDS[new.said.verb], old.said
    if was.negated or was.verb in ENDS or was.slot == "liking":
        return False
    if slots is not None and slots.isdisjoint((was.slot, "student" if old.keys[-1:] == ("student",) else was.verb)):
        return False
    if not new.value:
        return slots is not None and new.said.verb not in ("leave", "lose", "sell", "scrap")  # "I've retired"
    if was.slot == "employer" and "job" in keys(new.object):
        return True
    return all(_mentions(old, key) for key in content(new.object) if stem(key) in new.value)


def _mentions(fact: Fact, word: str) -> bool:
    is_implied = not roots(word).isdisjoint(IMPLIES.get(fact.said.slot, ()))
    return is_implied or any(likeness(word, key) == SAME for key in fact.predicate)


def denies(new: Proposition, old: Fact, is_alike: bool) -> bool:
    """ "I don't eat meat" and "I used to eat meat" both deny that I do. `is_alike` is whether they fill one slot."""
    said, was = new.said, old.said
    is_same_property = is_alike or (said.verb == was.verb == "be" and not said.slot)
    is_an_occasion = was.when and not (is_alike and said.slot)
    if was.negated or not is_same_property or is_an_occasion:
        return False
    if not new.value:  # "I don't smoke" denies it all, but "I don't like it" only something unknown
        return said.negated and UNRESOLVED.isdisjoint(keys(new.object))
    return new.value <= old.value or (said.negated and is_within(old, new))


def is_within(old: Fact, new: Proposition) -> bool:
    return bool(old.value) and old.value <= new.value
