"""Keep a statement and its facts, and retire what they replace."""

from collections.abc import Iterator, Sequence

from max3.actors.memory.facts import wording
from max3.actors.memory.facts.fact import Fact, Proposition
from max3.actors.memory.facts.telling.belongings import as_own
from max3.actors.memory.facts.telling.revising import retired
from max3.actors.memory.facts.view import WEAK, View
from max3.actors.memory.facts.wording import say
from max3.actors.turn import Outcome, Turn
from max3.events.memory import FactReinstated, FactSuperseded, StatementKept
from max3.language.clauses.referents import Referents
from max3.language.clauses.statements import Claim, claims
from max3.language.clauses.tokens import Phrase


def tell(turn: Turn, view: View, text: str, mistaken: Sequence[Fact] = ()) -> Outcome:
    referents = wording.referents_of(turn)
    return keep(turn, view, text, claims(text, turn.now, referents), referents, mistaken)


def keep(
    turn: Turn, view: View, text: str, found: Sequence[Claim], referents: Referents, mistaken: Sequence[Fact] = ()
) -> Outcome:
    """`mistaken` are the facts that the statement corrects."""
    if not found:
        return Outcome(wording.reply("musing", "ack", "musing"))
    found = [as_own(claim, turn.member, view) for claim in found]
    told = [Proposition(turn.member, claim.fact.model_copy(update={"zone": turn.zone})) for claim in found]
    about = next((new.said.when for new in told if new.said.when), None)
    ended = list(dict.fromkeys((*mistaken, *_replaced(told, found, view))))
    payloads = (
        StatementKept(
            text=text, at=turn.at, zone=turn.zone, about=about, confidence=min(new.said.confidence for new in told)
        ),
        *(new.said for new in told),
        *(FactSuperseded(fact=old.id, at=turn.at, mistaken=old in mistaken) for old in ended),
        *(FactReinstated(fact=old.id) for slip in mistaken for old in _wrongly_ended(slip, told, view)),
    )
    sentences = [say("corrected")] if mistaken else [_acknowledgement(told, view)]
    if ended and not mistaken:
        sentences.append(say("replaced", day=wording.local_day(ended[-1].said.at, view)))
    if any(map(view.audience, ended)):
        sentences.append(say("was_shared"))
    context = {wording.TOLD: turn.id, wording.REFERENTS: referents.saved()}
    return Outcome(wording.plain(" ".join(sentences), "ack", "statement", context), tuple(map(turn.draft, payloads)))


def _replaced(told: list[Proposition], found: Sequence[Claim], view: View) -> Iterator[Fact]:
    names: dict[frozenset[str], Phrase] = {}  # given earlier in the same breath
    for new, claim in zip(told, found, strict=True):
        yield from retired(new, claim, view, names.get(new.about, ()))
        if new.said.slot == "name":
            names[new.about] = new.object


def _wrongly_ended(slip: Fact, told: list[Proposition], view: View) -> list[Fact]:
    """After "I live in York", "sorry, my sister lives in York" leaves me where I lived before."""
    if any(new.about == slip.about for new in told):
        return []
    ended = (old for old in view.ended_by(slip.turn) if not view.is_mistaken(old))
    return [old for old in ended if old.about == slip.about and old.said.slot == slip.said.slot]


def _acknowledgement(told: list[Proposition], view: View) -> str:
    """It names a date that it worked out, so that a wrong one is noticed, but no value, which may be a secret."""
    last = told[-1].said
    if all(_is_known(new, view) for new in told):
        return say("repeated")
    if last.confidence < WEAK:
        return say("doubted")
    return say("kept_for", time=last.time) if last.when and str(last.when.start.year) in last.time else say("kept")


def _is_known(new: Proposition, view: View) -> bool:
    return bool(new.said.relation) and any(view.holds(old) and not view.is_superseded(old) for old in view.repeats(new))
