"""Correct, share, unshare or forget one memory. The work is that of the spoken request, once it has found its fact."""

from collections.abc import Iterable
from typing import NamedTuple

from max3.actors.exchange.tending.report import Correct, Share, Unshare
from max3.actors.exchange.tending.wording import done, refusal
from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.requests import audiences
from max3.actors.memory.facts.requests.traces import everywhere, with_versions
from max3.actors.memory.facts.telling.keeping import tell
from max3.actors.memory.facts.view import View
from max3.actors.reports import Held
from max3.actors.turn import Outcome, Turn
from max3.events.household import HOUSEHOLD, member_name
from max3.language.clauses.slots import SINGLE


class Parting(NamedTuple):
    outcome: Outcome
    topic: str  # the words by which a spoken request would have named it


def amend(turn: Turn, view: View, request: Correct | Share) -> Outcome:
    if not (fact := view.fact(request.id)):
        raise refusal("missing")
    if not view.holds(fact) and not isinstance(request, Unshare):
        raise refusal("not_a_fact")
    if isinstance(request, Correct):
        return _correct(turn, view, fact, request.text.strip())
    audience = _audience(view, request.audience)
    who = view.names[audience].title() if audience != HOUSEHOLD else None
    if isinstance(request, Unshare):
        return done(
            "unshared",
            audiences.unshare(turn, view, view.repeats(fact) or [fact], (audience,)).drafts,
            who=who or "anyone",
        )
    shared = audiences.share(turn, view, view.tellings(fact), (audience,), (), is_confirmed=True)
    return done("shared", shared.drafts, who=who or "the household")


def _audience(view: View, name: str) -> str:
    if name == HOUSEHOLD:
        return HOUSEHOLD
    member = next((member for member, known in view.names.items() if known == member_name(name)), None)
    if member is None or member == view.reader:
        raise refusal("yourself" if member else "no_member")
    return member


def _correct(turn: Turn, view: View, fact: Fact, text: str) -> Outcome:
    """The words are only ever taken as a statement, whatever order they may sound like."""
    if text.rstrip(".") == fact.said.text:
        raise refusal("unchanged")
    mistaken = view.tellings(fact)
    if not (drafts := tell(turn, view, text, mistaken).drafts):
        raise refusal("no_statement")
    return done("corrected_private" if any(map(view.audience, mistaken)) else "corrected", drafts)


def parting(view: View, wanted: str, passages: Iterable[Held]) -> Parting | None:
    if fact := view.fact(wanted):
        facts = with_versions(_versions(fact, view), view, ()) if view.holds(fact) else [fact]
        said = fact.said  # "forget my pin" names no value, but "forget that I like tea" does
        topic = f"{said.about or said.subject} {said.relation}" if said.slot in SINGLE else said.text
        return Parting(done("forgotten", forget=everywhere(facts, view)), topic)
    if passage := next((held for held in passages if held.id == wanted), None):
        return Parting(done("files_stay", forget=everywhere([], view, [passage])), passage.text)
    return None


def _versions(fact: Fact, view: View) -> list[Fact]:
    """It, and those that it took over from."""
    found = list(dict.fromkeys((fact, *view.repeats(fact))))
    for new in found:
        earlier = (old for old in view.ended_by(new.turn) if (old.about, old.said.slot) == (new.about, new.said.slot))
        found += [old for old in earlier if old not in found]
    return found
