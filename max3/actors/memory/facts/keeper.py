"""The facts' one door, for the memory manager."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

import pyarrow as pa

from max3.actors.memory.facts import answering, reviewing, wording
from max3.actors.memory.facts.bridging import Bridge, bridge
from max3.actors.memory.facts.commands import run
from max3.actors.memory.facts.correcting import correction
from max3.actors.memory.facts.finding import Errand
from max3.actors.memory.facts.ledger import Fact, Ledger
from max3.actors.memory.facts.telling import tell
from max3.actors.memory.facts.view import View
from max3.actors.reports import Held, Hit
from max3.actors.turn import Outcome, Turn
from max3.events.conversation import Answer
from max3.events.household import HOUSEHOLD
from max3.language.clauses.nouns import identity, is_name
from max3.language.clauses.questions import content
from max3.language.clauses.statements import claims
from max3.language.clauses.tokens import tokens
from max3.language.meaning import Embed, Nearness, roots
from max3.language.times import find_when
from max3.storage.digest import digest_of

RELATED = 0.3  # below this cosine, a fact that shares no word with a query is no hit
MOST_STRAYS = 200


class Found(NamedTuple):
    answer: Answer  # of kind "unknown" if there is none, since a follow-up needs its context all the same
    bridge: Bridge | None = None
    is_familiar: bool = False  # it names someone whom the asker has spoken of


class Keeper:
    def __init__(self, embed: Embed | None) -> None:
        self.ledger, self._nearness = Ledger(), Nearness(embed)

    def _view(self, turn: Turn) -> View:
        return View(self.ledger, turn.member, turn.now, turn.names)

    def respond(self, turn: Turn, documents: Callable[[str], Sequence[str]]) -> Outcome | None:
        view = self._view(turn)
        return run(Errand(turn, view, self._nearness, documents, turn.text)) or correction(turn, view)

    def tell(self, turn: Turn, statement: str) -> Outcome:
        referents = wording.referents_of(turn)
        return tell(turn, self._view(turn), statement, claims(statement, turn.now, referents), referents)

    def answer(self, turn: Turn) -> Found:
        view = self._view(turn)
        is_familiar = any(
            view.descriptions((word,)) or view.under(identity((word,))) for word in tokens(turn.text) if is_name(word)
        )
        return Found(answering.answer(turn, view, self._nearness), bridge(turn, view, self._nearness), is_familiar)

    def happening(self, turn: Turn) -> Answer | None:
        when = find_when(turn.text, turn.now) or find_when("today", turn.now)
        return reviewing.happening(when.period, self._view(turn)) if when else None

    def strays(self, member: str, query: str, names: dict[str, str]) -> list[Hit]:
        """Hits that no search of the member's statements can find: shared facts, and those whose statement was erased."""
        view = View(self.ledger, member, datetime.now(UTC), names)
        wanted, hits = [roots(key) for key in content(tokens(query))], []
        orphans = [fact for fact in view.candidates(content(tokens(query))) if not view.statement(fact)]
        for fact in list(dict.fromkeys(orphans))[-MOST_STRAYS:]:
            said = {root for key in content(fact.subject) + fact.predicate for root in roots(key)}
            shared = sum(not said.isdisjoint(word) for word in wanted) / max(len(wanted), 1)
            closeness = self._nearness.cosine(query, fact.said.text)
            if (shared or closeness >= RELATED) and not view.is_mistaken(fact):
                teller, score = names[fact.owner] if fact.owner != member else None, round((shared + closeness) / 2, 4)
                hits.append(Hit(id=fact.id, text=fact.said.text, time=fact.said.at, score=score, speaker=teller))
        return hits

    def held(self, member: str) -> list[Held]:
        view = View(self.ledger, member, datetime.now(UTC), {})
        statements = {
            kept.id: Held(id=kept.id, kind="statement", text=kept.text, time=fact.said.at)
            for fact in view.own
            if (kept := view.statement(fact))
        }
        facts = [
            Held(
                id=fact.id,
                kind=_status(fact, view),
                text=fact.said.text,
                time=fact.said.at,
                shared_with=tuple(sorted(view.audience(fact))),
            )
            for fact in view.own
        ]
        return [*statements.values(), *facts]

    def digest(self, names: dict[str, str]) -> str:
        rows = []
        for member, name in names.items():
            view = View(self.ledger, member, datetime.now(UTC), names)
            for fact in view.own:
                audience = sorted(
                    filter(None, ({**names, HOUSEHOLD: HOUSEHOLD}.get(each) for each in view.audience(fact)))
                )
                rows.append((name, fact.said.model_dump_json(), _status(fact, view), "\n".join(audience)))
        return digest_of(
            *([pa.table(list(zip(*rows, strict=True)), names=["owner", "fact", "status", "audience"])] if rows else [])
        )


def _status(fact: Fact, view: View) -> str:
    return (
        "corrected fact"
        if view.is_mistaken(fact)
        else "past fact"
        if view.is_superseded(fact) or fact.said.is_past
        else "fact"
    )
