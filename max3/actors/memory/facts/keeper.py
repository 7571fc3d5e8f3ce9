"""The facts' one door, for the memory manager."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from time import monotonic
from typing import NamedTuple

from max3.actors.memory.facts import holdings, wording
from max3.actors.memory.facts.answering import replying
from max3.actors.memory.facts.answering.bridging import Bridge, bridge
from max3.actors.memory.facts.exploring import Web
from max3.actors.memory.facts.familiar import familiar
from max3.actors.memory.facts.ledger import Ledger
from max3.actors.memory.facts.outdated import current_first
from max3.actors.memory.facts.requests import reviewing
from max3.actors.memory.facts.requests.correcting import correction
from max3.actors.memory.facts.requests.finding import Errand
from max3.actors.memory.facts.requests.routing import run
from max3.actors.memory.facts.telling.belongings import is_own
from max3.actors.memory.facts.telling.keeping import tell
from max3.actors.memory.facts.view import RECENT, View
from max3.actors.reports import Held, Hit
from max3.actors.turn import Outcome, Turn
from max3.events.conversation import Answer
from max3.events.envelope import Event
from max3.events.privacy import Erased
from max3.language.clauses.nouns import identity, is_name, is_someone
from max3.language.clauses.tokens import tokens
from max3.language.embedder import Embed
from max3.language.meaning import Nearness
from max3.language.times import find_when

OF_A_PERSON = frozenset({"home", "employer", "job", "school", "liking", "allergy", "play", "study", "car", "fear"})
INDEXING_SECONDS = 0.04  # at a stretch, since a turn may be waiting


class Found(NamedTuple):
    answer: Answer  # of kind "unknown" if there is none, since a follow-up needs its context all the same
    bridge: Bridge | None = None
    is_familiar: bool = False  # it names someone whom the asker has spoken of


class Keeper:
    def __init__(self, embed: Embed | None) -> None:
        self.ledger, self._embed, self._nearness = Ledger(), embed, Nearness(embed)

    def fold(self, event: Event) -> None:
        self.ledger.fold(event)
        if isinstance(event.payload, Erased):
            self._nearness = Nearness(self._embed)  # it remembers the sentences that it compared

    def index_some(self) -> None:
        """Ahead of need, so that the first question after a start doesn't wait for all of it."""
        deadline = monotonic() + INDEXING_SECONDS
        for shelf in self.ledger.shelves.values():
            while monotonic() < deadline and shelf.index_next():
                pass

    def view(self, turn: Turn) -> View:
        return View(self.ledger, turn.member, turn.now, turn.names)

    def respond(self, turn: Turn, others: Callable[[str], Sequence[Held]]) -> Outcome | None:
        view = self.view(turn)
        return run(Errand(turn, view, self._nearness, others, turn.text)) or correction(turn, view)

    def tell(self, turn: Turn, statement: str) -> Outcome:
        return tell(turn, self.view(turn), statement)

    def answer(self, turn: Turn, recall: replying.Recall = lambda question: ()) -> Found:
        view = self.view(turn)
        is_familiar = any(
            view.descriptions((word,)) or view.latest(1, identity((word,)))
            for word in tokens(turn.text)
            if is_name(word)
        )
        answer = replying.answer(turn, view, self._nearness, recall)
        return Found(answer, bridge(turn, view, self._nearness), is_familiar)

    def namesake(self, turn: Turn, name: str) -> Answer | None:
        """Who of that name the speaker has told of, if anyone."""
        view, words = self.view(turn), tokens(name)
        called = identity(words)  # all of it: "Troy, New York" is not my friend Troy
        people = [fact for fact in view.descriptions(words) if is_someone(fact.subject) and called <= fact.value]
        people = people or [fact for fact in view.latest(RECENT, called) if fact.said.slot in OF_A_PERSON][-1:]
        return wording.answer(people, view) if people else None

    def is_own(self, turn: Turn, thing: str) -> bool:
        return is_own(tokens(thing), self.view(turn))

    def happening(self, turn: Turn) -> Answer | None:
        when = find_when(turn.text, turn.now) or find_when("today", turn.now)
        return reviewing.happening(when.period, self.view(turn)) if when else None

    def _view_now(self, member: str, names: dict[str, str]) -> View:
        return View(self.ledger, member, datetime.now(UTC), names)

    def familiar(self, member: str, names: dict[str, str], heard: str) -> list[str]:
        return familiar(self._view_now(member, names), heard)

    def strays(self, member: str, query: str, names: dict[str, str]) -> list[Hit]:
        return holdings.strays(query, self._view_now(member, names), self._nearness)

    def recall(self, member: str, query: str, names: dict[str, str], found: list[Hit]) -> list[Hit]:
        """What the archive `found`, with the strays. The best first."""
        view = self._view_now(member, names)
        return current_first(found + holdings.strays(query, view, self._nearness), view)

    def web(self, member: str, names: dict[str, str]) -> Web:
        return Web(self._view_now(member, names))

    def held(self, member: str) -> list[Held]:
        return holdings.held(self._view_now(member, {}))

    def digest(self, names: dict[str, str]) -> str:
        return holdings.digest(self._view_now(member, names) for member in names)
