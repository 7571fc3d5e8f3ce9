"""Keep a statement and its facts, and retire what they replace."""

from collections.abc import Sequence

from max3.actors.memory.facts import wording
from max3.actors.memory.facts.ledger import Fact
from max3.actors.memory.facts.revising import retired
from max3.actors.memory.facts.view import WEAK, View
from max3.actors.turn import Outcome, Turn
from max3.events.memory import FactSuperseded, StatementKept
from max3.language.clauses.nouns import identity
from max3.language.clauses.referents import Referents
from max3.language.clauses.requests import REPLIES
from max3.language.clauses.statements import Claim, claims
from max3.language.clauses.tokens import Phrase, written
from max3.language.phrasing import day


def tell_words(turn: Turn, view: View, words: Phrase) -> Outcome:
    referents, text = wording.referents_of(turn), written(words)
    return tell(turn, view, text, claims(text, turn.now, referents), referents)


def tell(
    turn: Turn, view: View, text: str, claims: Sequence[Claim], referents: Referents, mistaken: Sequence[Fact] = ()
) -> Outcome:
    if not claims:
        return Outcome(wording.reply("musing", "ack", "musing"))
    facts = [
        Fact("", 0, turn.member, turn.id, turn.at, claim.fact.model_copy(update={"zone": turn.zone}))
        for claim in claims
    ]
    ended: dict[str, Fact] = {}
    names: dict[object, Phrase] = {}
    for fact, claim in zip(facts, claims, strict=True):
        ended |= {old.id: old for old in retired(fact, claim, view, names.get(identity(fact.bearer), ()))}
        if fact.said.slot == "name":
            names[identity(fact.bearer)] = fact.object
    wrong = {old.id for old in mistaken}
    about = next((fact.said.when for fact in facts if fact.said.when), None)
    kept = StatementKept(
        text=text, at=turn.at, zone=turn.zone, about=about, confidence=min(f.said.confidence for f in facts)
    )
    endings = (FactSuperseded(fact=old, at=turn.at, mistaken=old in wrong) for old in dict.fromkeys((*wrong, *ended)))
    drafts = tuple(map(turn.draft, (kept, *(fact.said for fact in facts), *endings)))
    said = _acknowledgement(facts, [*ended.values(), *mistaken], view, is_correction=bool(mistaken))
    return Outcome(
        wording.plain(said, "ack", "statement", {wording.TOLD: turn.id, wording.REFERENTS: referents.saved()}), drafts
    )


def _acknowledgement(facts: list[Fact], ended: list[Fact], view: View, is_correction: bool) -> str:
    """It names a date that it worked out, so that a wrong one is noticed, but reads out no value: it may be a secret."""
    last = facts[-1].said
    if is_correction:
        sentences = [REPLIES["corrected"]]
    elif all(fact.said.relation and any(map(view.holds, view.tellings(fact))) for fact in facts):
        sentences = [REPLIES["repeated"]]
    elif last.confidence < WEAK:
        sentences = [REPLIES["doubted"]]
    else:
        is_worked_out = last.when and str(last.when.start.year) in last.time
        sentences = [REPLIES["kept_for"].format(time=last.time) if is_worked_out else REPLIES["kept"]]
    if ended and not is_correction:
        sentences.append(REPLIES["replaced"].format(day=day(ended[-1].said.at.astimezone(view.now.tzinfo))))
    return " ".join(sentences + [REPLIES["was_shared"]] * any(map(view.audience, ended)))
