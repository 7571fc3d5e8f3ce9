"""Mark the hits that no longer hold, and put what replaced them first."""

from collections.abc import Sequence

from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.view import View
from max3.actors.reports import Hit, Outdated

DEMOTED = 0.9  # of its score: under its successor, and still over what matches far less well


def current_first(hits: Sequence[Hit], view: View) -> list[Hit]:
    """A hit that replaced another scores at least what that one did. Passages have no facts, and so keep theirs."""
    lent = {fact.id: fact for fact in view.borrowed}
    inherited: dict[str, float] = {}  # by turn
    found = []
    for hit in hits:
        stray = view.fact(hit.id) or lent.get(hit.id)
        facts = [] if hit.source else [stray] if stray else view.stated_in([hit.id])
        ended = [fact for fact in facts if view.is_superseded(fact) and not view.holds(fact)]
        for turn in (turn for fact in ended for turn in view.replacing_turns(fact)):
            inherited[turn] = max(inherited.get(turn, 0), hit.score)
        found.append((hit, facts[0].turn if facts else "", _outdated(facts, ended, view)))
    marked = []
    for hit, turn, outdated in found:
        score = round(max(hit.score, inherited.get(turn, 0)) * (DEMOTED if outdated else 1), 4)
        marked.append(hit.model_copy(update={"score": score, "outdated": outdated}))
    return sorted(marked, key=lambda hit: -hit.score)


def _outdated(facts: Sequence[Fact], ended: Sequence[Fact], view: View) -> Outdated | None:
    if not ended:
        return None
    if len(ended) < len(facts):
        return "partly replaced"
    return "corrected" if all(map(view.is_mistaken, ended)) else "replaced"
