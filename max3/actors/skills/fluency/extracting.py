"""Take facts from a statement that the grammar could only keep whole, such as "spare key under the mat"."""

from pydantic import Field

from max3.actors.skills.fluency.asking import Asking
from max3.actors.turn import Outcome, Turn
from max3.events.envelope import Draft
from max3.events.fluency import FactQuarantined
from max3.events.memory import FactLearned
from max3.events.registry import Record
from max3.language.clauses.referents import Referents
from max3.language.clauses.statements import claims
from max3.language.firewall import Extracted, check_fact, covers, is_plain

MOST_FACTS, LONGEST_NOTE = 4, 40  # words
MODELS_WORD = 0.8  # the words are the member's, but how they hang together is the model's


class Facts(Record):
    facts: list[Extracted] = Field(max_length=MOST_FACTS)


def extracted(asking: Asking, kept: Outcome) -> Outcome:
    drafts = [each for draft in kept.drafts for each in _taken_apart(asking, draft)]
    return kept._replace(drafts=tuple(drafts))


def _taken_apart(asking: Asking, draft: Draft) -> list[Draft]:
    """Its facts stand in for it only if they lose nothing. Side by side, forgetting one would leave the other.

    They supersede nothing, since a model never overwrites what a member said.
    """
    whole, turn = draft.payload, asking.turn
    if not isinstance(whole, FactLearned) or whole.relation or len(whole.object.split()) > LONGEST_NOTE:
        return [draft]
    if not asking.may("extract") or not is_plain(whole.object):
        return [draft]
    if not (given := asking.ask("extract", Facts, {"note": whole.object})):
        return [draft]
    supported, held = [], []
    for fact in dict.fromkeys(given.reply.facts):
        if objection := check_fact(fact, whole.object):
            held.append(FactQuarantined(text=fact.text, statement=whole.object, objection=objection, model=given.model))
        else:
            supported.append(fact)
    parsed = [_parsed(fact, turn) for fact in supported]
    if not supported or not all(parsed) or not covers(supported, whole.object):
        return [draft, *map(turn.draft, held)]
    update = {"confidence": min(whole.confidence, MODELS_WORD, given.cap), "zone": turn.zone}
    return list(map(turn.draft, [*(fact.model_copy(update=update) for facts in parsed for fact in facts), *held]))


def _parsed(fact: Extracted, turn: Turn) -> list[FactLearned]:
    """By the grammar, so that it is matched, dated and superseded like any other."""
    found = [claim.fact for claim in claims(fact.text, turn.now, Referents())]
    return found if all(fact.relation for fact in found) else []
