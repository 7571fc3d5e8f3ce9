"""Which facts a new one retires. When in doubt, none: two facts that both stand can be sorted out by asking."""

from max3.actors.memory.facts.ledger import Fact
from max3.actors.memory.facts.view import WEAK, View
from max3.language.clauses import KIND
from max3.language.clauses.nouns import ME, chain, identity, is_pet, is_someone
from max3.language.clauses.questions import content
from max3.language.clauses.slots import IMPLIES, SINGLE
from max3.language.clauses.statements import Claim
from max3.language.clauses.tokens import Phrase, keys, tokens
from max3.language.meaning import are_opposites, likeness, roots
from max3.language.words import stem

# "Also" goes without saying for these, even beside "now".
ACCUMULATING = frozenset({"liking", "allergy", "language", "play", "fear", "loan", "origin", "visit"})
INTERCHANGEABLE = ({"value", "provider"}, {"job", "kind"}, {"value", "kind"}, {"value", "name"}, {"value", "colour"})
# What "I left X" and the like can put an end to. None is anything that is done.
ENDS: dict[str, frozenset[str] | None] = {
    **dict.fromkeys(("leave", "resign", "retire", "fire", "sack", "lose"), frozenset({"employer", "job", "school"})),
    **dict.fromkeys(("sell", "scrap", "trade"), frozenset({"car", "kind", "have", "own"})),
    **dict.fromkeys(("quit", "stop", "give up", "finish", "drop", "cancel"), None),
    "grow out": frozenset({"allergy", "fear"}),
    **dict.fromkeys(("break up", "split up", "divorce"), frozenset({"spouse", "partner"})),
}


def retired(new: Fact, claim: Claim, view: View, name: Phrase = ()) -> list[Fact]:
    """`name` is what the same utterance called its subject."""
    if not new.said.relation or new.said.confidence < WEAK:
        return []
    return [old for old in _about_the_same(new, view, name) if old.gist != new.gist and _retires(new, old, claim, view)]


def _about_the_same(new: Fact, view: View, name: Phrase) -> list[Fact]:
    named = view.name_of(new.bearer)
    called = identity(name or (named.object if named else ()))
    readings = [new.bearer, name] if name else view.readings(new.bearer)
    if new.said.verb in ENDS and "and" in keys(new.bearer):  # "Lee and Chris broke up"
        readings += [(word,) for word in new.bearer]
    found = {old.id: old for reading in readings for old in view.under(identity(reading))}
    if (
        not found
        and not is_someone(new.bearer)
        and (noun := chain(new.bearer)[-1:])
        and (new.said.about or keys(new.bearer)[0] == "the")
    ):
        # "The appointment" is the dentist appointment, if there is only the one.
        wider = [old for old in view.under(stem(noun[0][-1])) if _is_short_for(new.bearer, old.bearer)]
        found = {old.id: old for old in wider} if len({identity(old.bearer) for old in wider}) == 1 else {}

    def is_same(old: Fact) -> bool:  # one brother's move says nothing of the other's
        theirs = view.name_of(old.bearer, seq=old.seq) if old.said.slot != "name" and called else None
        return not theirs or not called.isdisjoint(theirs.value)

    return [old for old in found.values() if not view.is_superseded(old) and not old.said.is_past and is_same(old)]


def _is_short_for(short: Phrase, long: Phrase) -> bool:
    links = [link for link in chain(long) if link != ME]
    return (
        len(links) == 1
        and identity(short) < identity(long)
        and stem(links[0][-1]) == stem(chain(short)[-1][-1])
        and links[0][-1] not in KIND.attributes
    )


def _retires(new: Fact, old: Fact, claim: Claim, view: View) -> bool:
    said, was = new.said, old.said
    is_alike = said.slot == was.slot and (said.verb == was.verb or said.slot not in ("", "loan"))
    is_alike |= claim.is_change and {said.slot, was.slot} in INTERCHANGEABLE
    is_same_value = bool(new.value) and new.value <= old.value
    if said.verb in ENDS and not said.negated and not said.slot:
        return _is_ended(new, old)
    if said.negated or said.is_past:
        is_denied = (
            is_same_value
            or (not new.value and said.negated)
            or (said.negated and bool(old.value) and old.value <= new.value)
        )
        return (
            (is_alike or (said.verb == was.verb == "be" and not said.slot))
            and is_denied
            and not was.negated
            and not was.when
        ) or (is_alike and is_denied and not was.negated and bool(said.slot))
    if was.negated:
        return is_alike and (new.value == old.value or (bool(old.value) and old.value <= new.value))
    if claim.is_addition or not is_alike:
        return said.slot == "state" == was.slot and not claim.is_addition
    if said.slot == "time" or (said.when and was.when and not said.slot):
        return _is_rescheduled(new, old, claim, view)
    if said.slot in SINGLE or said.slot != was.slot:
        return claim.is_change or not _can_have_several(new)
    if said.slot == "state":
        return claim.is_change or any(are_opposites(a, b) for a in content(new.object) for b in content(old.object))
    is_open = said.verb in ("have", "know", "own", "need", "want", "buy", "get") or said.slot in ACCUMULATING
    if said.verb == "have" and _counts(new) and _counts(old):
        return content(new.object)[1:] == content(old.object)[1:]  # "two cats", then "three cats"
    has_same_link = keys(tokens(said.relation))[-1] == keys(tokens(was.relation))[-1] or said.verb != "be"
    return (
        claim.is_change
        and not is_open
        and has_same_link
        and "start" not in roots(keys(tokens(said.relation))[-2:][0])
        and not (said.when or was.when)
        and _are_alternatives(new, old)
    )


def _are_alternatives(new: Fact, old: Fact) -> bool:
    """ "I now take 20 mg of X" replaces the dose of X, and not another medicine."""
    return (
        new.said.slot not in ("medicine", "study")
        or any(not root[0].isdigit() and len(root) > 3 for root in new.value & old.value)
        or "instead" in keys(new.object)
    )


def _counts(fact: Fact) -> bool:
    return bool(fact.object) and fact.object[0].key.isdigit()


def _can_have_several(new: Fact) -> bool:
    noun = chain(new.bearer)[-1]
    if new.said.slot == "job":
        return new.said.verb == "be" and not new.said.about  # "I'm a nurse", "I'm a poet"
    is_several = len(noun) == 1 and (noun[0] in KIND.several or is_pet(noun[0]))
    return is_several and new.said.slot in ("name", "value")


def _is_rescheduled(new: Fact, old: Fact, claim: Claim, view: View) -> bool:
    """What has already happened stays: this is the next one."""
    is_annual = not KIND.annual.isdisjoint(keys(new.bearer))
    is_ahead = not old.said.when or old.said.when.end > view.now
    is_definite = new.said.slot == "time" and keys(new.bearer)[0] not in ("a", "an")
    return is_annual or (
        is_ahead and (claim.is_change or is_definite) and (new.said.slot == "time" or new.value == old.value)
    )


def _is_ended(new: Fact, old: Fact) -> bool:
    slots, was = ENDS[new.said.verb], old.said
    if (
        was.negated
        or was.verb in ENDS
        or was.slot == "liking"
        or (slots is not None and not {was.slot, was.verb} & slots)
    ):
        return False
    if not new.value:
        return slots is not None and new.said.verb not in ("leave", "lose", "sell", "scrap")  # "I've retired"
    is_job = was.slot == "employer" and "job" in keys(new.object)
    words = [key for key in content(new.object) if stem(key) in new.value]
    return is_job or all(
        roots(key) & IMPLIES.get(was.slot, set()) or any(likeness(key, other) == 1 for other in old.predicate)
        for key in words
    )
