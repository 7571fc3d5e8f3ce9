"""Which facts a new one retires. When in doubt, none: two facts that both stand can be sorted out by asking."""

from max3.actors.memory.facts.fact import Fact, Proposition
from max3.actors.memory.facts.telling.ending import (
    ENDS,
    called_off,
    denies,
    ends,
    is_a_dismissal,
    is_an_ending,
    is_calling_off,
    is_parted_with,
    is_within,
)
from max3.actors.memory.facts.view import WEAK, View
from max3.actors.memory.facts.wording import DATA
from max3.language.clauses import KIND
from max3.language.clauses.nouns import ME, chain, identity, is_pet, is_someone
from max3.language.clauses.slots import SINGLE
from max3.language.clauses.statements import Claim
from max3.language.clauses.tokens import Phrase, content, keys, tokens
from max3.language.meaning import are_in_and_out, are_opposites, are_rivals, likeness, roots
from max3.language.words import stem

# "Also" goes without saying for these, even beside "now".
ACCUMULATING = frozenset({"liking", "allergy", "language", "play", "fear", "loan", "origin", "visit"})
INTERCHANGEABLE = ({"value", "provider"}, {"job", "kind"}, {"value", "kind"}, {"value", "name"}, {"value", "colour"})
OPEN_VERBS = frozenset({"have", "know", "own", "need", "want", "buy", "get"})  # one more leaves the others as they were
RIVAL_STATES = [frozenset(line.split()) for line in DATA["rival_states"]]
MANY = 200  # past this many facts about one bearer, only those that a new one could touch are gone through
SHORTEST_NAME = 4  # of a medicine or a subject, so that "mg" is none


def retired(new: Proposition, claim: Claim, view: View, name: Phrase = ()) -> list[Fact]:
    """`name` is what the same utterance called its subject."""
    if not new.said.relation or new.said.confidence < WEAK:
        return []
    if is_calling_off(new) and (occasions := called_off(new, view)):
        return occasions
    if is_parted_with(new) and chain(new.subject)[:1] == (ME,):  # "my car's been sold" ends what "I sold my car" does
        active = {"subject": "I", "relation": "sold", "object": new.said.subject}
        new = Proposition(new.owner, new.said.model_copy(update=active))
    olds = _about_the_same(new, claim, view, name)
    return [old for old in olds if old.gist != new.gist and _retires(new, old, claim, view)]


def _about_the_same(new: Proposition, claim: Claim, view: View, name: Phrase) -> list[Fact]:
    named = view.name_of(new.bearer)
    called = identity(name or (named.object if named else ()))
    readings = [new.bearer, name] if name else view.readings(new.bearer)
    if new.said.verb in ENDS and "and" in keys(new.bearer):  # "Lee and Chris broke up"
        readings += [(word,) for word in new.bearer]
    found = dict.fromkeys(old for reading in readings for old in _within_reach(new, claim, identity(reading), view))

    def is_same(old: Fact) -> bool:  # one brother's move says nothing of the other's
        theirs = view.name_of(old.bearer, seq=old.seq) if old.said.slot != "name" and called else None
        return not theirs or not called.isdisjoint(theirs.value)

    olds = found or _under_a_longer_name(new, view)
    return [old for old in olds if not view.is_superseded(old) and not old.said.is_past and is_same(old)]


def _within_reach(new: Proposition, claim: Claim, about: frozenset[str], view: View) -> list[Fact]:
    """Of the thousands about "I", it can touch those that share a word with it, or a slot that it may take over."""
    if len(found := view.latest(MANY, about)) < MANY:
        return found
    said = new.said
    found = [old for root in new.value for old in view.latest(MANY, root) if old.about == about]
    traits = set(ENDS.get(said.verb) or ())
    if claim.is_change or said.slot in SINGLE | {"time", "state"} or not new.value:
        traits |= {said.slot or said.verb}.union(*(pair for pair in INTERCHANGEABLE if said.slot in pair))
    found += [old for trait in traits for tag in ("slot", "verb") for old in view.under((tag, about, trait))]
    return sorted(found, key=lambda old: old.seq)


def _under_a_longer_name(new: Proposition, view: View) -> list[Fact]:
    """ "The appointment" is the dentist appointment, if there is only the one."""
    links = chain(new.bearer)
    if links == (ME, ("number",)):  # with nothing to say which, it is the phone's
        return view.latest(MANY, identity(tokens("phone number")))
    if not links or is_someone(new.bearer) or not (new.said.about or new.bearer[0].key == "the"):
        return []
    alike = (old for old in view.latest(MANY, stem(links[-1][-1])) if new.about < old.about)
    wider = [old for old in alike if _is_short_for(new.bearer, old.bearer)]
    return wider if len({old.about for old in wider}) == 1 else []


def _is_short_for(short: Phrase, long: Phrase) -> bool:
    links = [link for link in chain(long) if link != ME]
    noun = links[0][-1] if len(links) == 1 else ""
    return bool(noun) and stem(noun) == stem(chain(short)[-1][-1]) and noun not in KIND.attributes


def _retires(new: Proposition, old: Fact, claim: Claim, view: View) -> bool:
    said, was, is_alike = new.said, old.said, _fills_the_same_slot(new, old, claim)
    if is_a_dismissal(new):
        return was.slot == "employer" and not was.negated
    if is_an_ending(new):
        return ends(new, old)
    if said.negated or said.is_past:
        return denies(new, old, is_alike)
    if was.negated:  # "I don't eat fish", then "I eat fish"
        return is_alike and (new.value == old.value or is_within(old, new))
    if claim.is_addition or not is_alike:
        return False
    if said.slot == "time" or (said.when and was.when and not said.slot):
        return _is_rescheduled(new, old, claim, view)
    if said.slot in SINGLE or said.slot != was.slot:
        return claim.is_change or not _can_have_several(new)
    if said.slot == "state":
        return _is_another_state(new, old, claim)
    if said.verb == "have" and _counts(new) and _counts(old):
        return content(new.object)[1:] == content(old.object)[1:]  # "two cats", then "three cats"
    return claim.is_change and _is_another_habit(new, old) and _are_alternatives(new, old)


def _fills_the_same_slot(new: Proposition, old: Fact, claim: Claim) -> bool:
    said, was = new.said, old.said
    if said.slot != was.slot:
        return claim.is_change and {said.slot, was.slot} in INTERCHANGEABLE
    return said.verb == was.verb or said.slot not in ("", "loan")


def _is_another_state(new: Proposition, old: Fact, claim: Claim) -> bool:
    """A boiler is in one state at a time. A person is in many: "I'm tired now" leaves me left-handed."""
    if claim.is_change and not is_someone(new.bearer):
        return True
    if new.value == old.value and are_in_and_out(new.keys, old.keys):
        return True  # "in debt", then "out of debt"
    pairs = [(one, other) for one in content(new.object) for other in content(old.object)]
    if any(are_opposites(*pair) for pair in pairs):
        return True
    is_listed = any(states.intersection(new.keys) and states.intersection(old.keys) for states in RIVAL_STATES)
    return claim.is_change and (is_listed or any(_are_of_a_kind(*pair) for pair in pairs))


def _are_of_a_kind(one: str, other: str) -> bool:
    return are_rivals(one, other) or bool(likeness(one, other) or likeness(other, one))


def _is_another_habit(new: Proposition, old: Fact) -> bool:
    """ "I drink tea now" replaces coffee. What I have started, or did on some day, replaces nothing."""
    said, was = new.said, old.said
    if said.verb in OPEN_VERBS or said.slot in ACCUMULATING or said.when or was.when:
        return False
    relation = keys(tokens(said.relation))
    has_same_link = said.verb != "be" or relation[-1:] == keys(tokens(was.relation))[-1:]
    return has_same_link and "start" not in roots(relation[-2:][0])


def _are_alternatives(new: Proposition, old: Fact) -> bool:
    """ "I now take 20 mg of X" replaces the dose of X, and not another medicine."""
    if new.said.slot not in ("medicine", "study") or "instead" in keys(new.object):
        return True
    return any(not root[0].isdigit() and len(root) >= SHORTEST_NAME for root in new.value & old.value)


def _counts(fact: Proposition) -> bool:
    return bool(fact.object) and fact.object[0].key.isdigit()


def _can_have_several(new: Proposition) -> bool:
    noun = chain(new.bearer)[-1]
    if new.said.slot == "job":
        return new.said.verb == "be" and not new.said.about  # "I'm a nurse", "I'm a poet"
    is_several = len(noun) == 1 and (noun[0] in KIND.several or is_pet(noun[0]))
    return is_several and new.said.slot in ("name", "value")


def _is_rescheduled(new: Proposition, old: Fact, claim: Claim, view: View) -> bool:
    """What has already happened stays: this is the next one."""
    if not KIND.annual.isdisjoint(keys(new.bearer)):
        return True
    if old.said.when and old.said.when.end <= view.now:
        return False
    if new.said.slot == "time":
        return claim.is_change or new.bearer[0].key not in ("a", "an")
    return claim.is_change and new.value == old.value
