"""How long the latest turns took, and whether they were answered. It keeps no words, and not whose they were."""

from dataclasses import dataclass

from max3.actors.exchange.tuning.knobs import Cause
from max3.events.conversation import UNANSWERED, ReplyGiven, UtteranceHeard
from max3.events.envelope import Event
from max3.events.fetching import LookupAsked
from max3.events.llm import ModelCalled
from max3.events.privacy import Erased

MOST_KEPT = 2000  # turns; a gate needs twenty of one sort
UNSENT = ("resting", "loading", "withheld")


@dataclass
class Timed:
    heard: str  # the ID of the utterance's event
    seq: int
    micros: int
    is_beside_learning: bool
    ms: float | None = None  # until its reply was logged
    is_question: bool = False
    is_answered: bool = False
    is_gap: bool = False  # a question about the world that went unanswered
    has_lookup: bool = False
    model: str | None = None  # how its last call went, or "timeout" if any did

    def bears_on(self, cause: Cause) -> bool:
        """Learning can slow any turn, but shows only in those that wait for nothing else."""
        waits = {"model": self.model is not None, "lookup": self.has_lookup}
        return waits.get(cause, not any(waits.values()))

    def is_served(self, cause: Cause) -> bool:
        return {"model": self.model == "answered", "lookup": self.is_answered}.get(cause, True)


def is_question(reply: ReplyGiven) -> bool:
    return reply.answer.kind in ("answer", "unknown")


class Turns:
    folds = (UtteranceHeard, ReplyGiven, LookupAsked, ModelCalled, Erased)

    def __init__(self, boot_id: str) -> None:
        """An earlier start's turns may have had other settings, so they are left out."""
        self._boot_id = boot_id
        self._turns: dict[str, Timed] = {}  # by correlation ID
        self.is_learning = False

    def fold(self, event: Event) -> None:
        turn = self._turns.get(event.correlation_id)
        match payload := event.payload:
            case Erased():
                gone = set(payload.ids)
                self._turns = {key: each for key, each in self._turns.items() if each.heard not in gone}
            case UtteranceHeard() if event.boot_id == self._boot_id:
                self._turns[event.correlation_id] = Timed(event.id, event.seq, event.micros, self.is_learning)
                if len(self._turns) > MOST_KEPT:
                    del self._turns[next(iter(self._turns))]
            case _ if not turn or turn.ms is not None:
                pass
            case LookupAsked():
                turn.has_lookup = True
            case ModelCalled() if not payload.cached and payload.outcome not in UNSENT and turn.model != "timeout":
                turn.model = payload.outcome
            case ReplyGiven(answer=answer):
                turn.ms = max(0, event.micros - turn.micros) / 1000
                turn.is_question, turn.is_answered = is_question(payload), answer.kind == "answer"
                is_open = answer.kind == "unknown" and UNANSWERED in answer.focus.context
                turn.is_gap = is_open and answer.intent != "recall"

    def since(self, position: int = 0) -> list[Timed]:
        return [turn for turn in self._turns.values() if turn.seq > position and turn.ms is not None]
