"""Put a hypothesis to the evidence again."""

from datetime import UTC, datetime

from max3.actors.knowledge.manager import Knowledge
from max3.actors.manager import Runtime, peer
from max3.actors.skills.cognition.judge import Judge, verdict_of
from max3.actors.skills.cognition.ledger import Entry
from max3.actors.turn import Turn
from max3.events.cognition import ClaimSettled, HypothesisHeld, HypothesisSettled
from max3.events.envelope import Draft, new_id
from max3.events.household import GUEST
from max3.language.claims import OPPOSITE


def turn_for(member: str | None, names: dict[str, str], zone: str | None = None, key: str = "") -> Turn:
    """For judging outside any conversation. With no member it sees only world knowledge."""
    return Turn(key or new_id(), "", member or GUEST, "", datetime.now(UTC), zone, False, names if member else {})


def settlement(runtime: Runtime, entry: Entry, names: dict[str, str]) -> HypothesisSettled | None:
    held, turn = entry.held, turn_for(entry.event.owner, names)
    if isinstance(held, HypothesisHeld):
        answer = peer(runtime, Knowledge).verdict_on_link(held.subject, held.relation, held.object, turn.at)
    else:
        answer = Judge(runtime).answer(turn, held.claim)
    if not answer or (verdict := verdict_of(answer)) not in OPPOSITE:
        return None
    kind = ClaimSettled if entry.event.owner else HypothesisSettled
    return kind(hypothesis=entry.event.id, verdict=verdict, sources=answer.sources)


def draft_of(entry: Entry, settled: HypothesisSettled) -> Draft:
    rests_on = (entry.event.id, *dict.fromkeys(source.event_id for source in settled.sources))
    once = f"cognition/{entry.event.id}/{entry.news_at}"
    return Draft(settled, new_id(), entry.event.id, entry.event.owner, rests_on, once)
