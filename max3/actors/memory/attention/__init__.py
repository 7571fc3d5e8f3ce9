"""Working memory and sleep: what is open for each member, and what lasts. It lives in RAM."""

import math
from collections import defaultdict
from datetime import UTC, datetime, timedelta

from max3.actors.memory.attention.conversations import Conversation, Summaries, runs
from max3.actors.memory.attention.musing import Musing
from max3.actors.memory.attention.threads import Mind, Moment, Thread
from max3.actors.reports import Held
from max3.actors.turn import Outcome, Turn
from max3.events.attention import EpisodeKept, Slept, ThreadClosed, ThreadRaised
from max3.events.conversation import Answer
from max3.events.envelope import Draft, Event, new_id
from max3.events.fluency import Summarised
from max3.events.memory import FactLearned, FactReinstated, FactSuperseded, StatementKept
from max3.events.privacy import Erased
from max3.language.salience import TRIVIA

AWAKE_FOR = timedelta(hours=18)
# Weights stay near 1, so they reorder memories that are about as relevant and never bury the one that answers.
EPISODE_WEIGHT, FADED_WEIGHT = 1.15, 0.8
FADING = timedelta(days=14)  # the half-life of what trivia has left to lose


class Attention:
    folds = (
        *(StatementKept, FactLearned, FactSuperseded, FactReinstated),
        *(ThreadRaised, ThreadClosed, EpisodeKept, Slept, Summarised, Erased),
    )

    def __init__(self) -> None:
        self._minds: dict[str, Mind] = defaultdict(Mind)
        self._episodes: dict[str, str] = {}  # the statement's ID, by that of the event that promoted it
        self._lasting: set[str] = set()  # the same statements
        self._turn_of: dict[str, str] = {}  # by fact
        self._superseded: set[str] = set()
        self._summaries = Summaries()

    def fold(self, event: Event) -> None:
        owner = event.owner or ""
        self._summaries.fold(event)
        match event.payload:
            case StatementKept() as said:
                self._minds[owner].moments[event.id] = Moment(
                    event.id, event.seq, event.correlation_id, event.time, said
                )
            case FactLearned():
                self._turn_of[event.id] = event.correlation_id
            case FactSuperseded(fact=fact):
                self._superseded.add(fact)
            case FactReinstated(fact=fact):
                self._superseded.discard(fact)
            case ThreadRaised() as raised:
                self._minds[owner].raised.append(raised)
            case ThreadClosed() as closed:
                self._minds[owner].closed.append(closed)
            case EpisodeKept(statement=statement):
                self._episodes[event.id] = statement
                self._lasting.add(statement)
            case Slept(at=at, through=through):
                self._minds[owner].slept_at, self._minds[owner].slept_through = at, through
            case Erased(ids=ids):
                for erased in ids:
                    self._turn_of.pop(erased, None)
                    self._lasting.discard(self._episodes.pop(erased, ""))
                    for mind in self._minds.values():
                        mind.moments.pop(erased, None)

    def _mind(self, member: str) -> Mind:
        return self._minds.get(member) or Mind()

    def threads(self, member: str, now: datetime) -> list[Thread]:
        """At most twelve, the most salient first."""
        return self._mind(member).threads(now, self._outdated())

    def _outdated(self) -> set[str]:
        """The turns with a fact that no longer holds."""
        return {self._turn_of[fact] for fact in self._superseded if fact in self._turn_of}

    def unsummarised(self, now: datetime) -> Conversation | None:
        for member, mind in self._minds.items():
            if run := self._summaries.lacking(mind.moments.values(), now):
                return Conversation(member, {moment.id: moment.said.text for moment in run})
        return None

    def _recaps(self, member: str) -> list[list[Moment]]:
        """Each conversation, cut to its summary if it has one, and without what is out of date."""
        outdated, found = self._outdated(), []
        for run in runs(self._mind(member).moments.values()):
            standing = {moment.id: moment for moment in run if moment.turn not in outdated}
            cut = [standing[chosen] for chosen in self._summaries.of(run) if chosen in standing]
            found.append(cut or list(standing.values()))
        return list(filter(None, found))

    def _episodes_of(self, member: str) -> list[Moment]:
        return [moment for moment in self._mind(member).moments.values() if moment.id in self._lasting]

    def _musing(self, turn: Turn) -> Musing:
        mind = self._mind(turn.member)
        # What the next sleep will keep counts already, so that "this week" includes today.
        return Musing(
            turn,
            mind,
            lambda: self.threads(turn.member, turn.at),
            lambda: [*self._episodes_of(turn.member), *mind.lasting()],
            lambda: self._recaps(turn.member),
        )

    def respond(self, turn: Turn) -> Outcome | None:
        return None if turn.is_guest else self._musing(turn).respond()

    def briefing(self, turn: Turn) -> Answer | None:
        return self._musing(turn).briefing()

    def bring_up(self, turn: Turn) -> Outcome | None:
        """For a greeting."""
        return self._musing(turn).bring_up()

    def sleep(self, now: datetime) -> list[Draft]:
        """For each member who has said something since their last sleep, if that was long enough ago."""
        drafts = []
        for member, mind in list(self._minds.items()):
            if not mind.moments or (through := next(reversed(mind.moments.values())).seq) <= mind.slept_through:
                continue
            if now - (mind.slept_at or next(iter(mind.moments.values())).kept_at) >= AWAKE_FOR:
                cycle = new_id()
                drafts += [
                    Draft(EpisodeKept(statement=m.id), cycle, None, member, (m.id,), f"episode/{m.id}")
                    for m in mind.lasting()
                ]
                drafts.append(
                    Draft(Slept(at=now, through=through), cycle, owner=member, once=f"{member}/slept/{through}")
                )
        return drafts

    def weight(self, statement_id: str, now: datetime) -> float:
        """Above 1 for an episode, and sinking below it for trivia that has been slept on. Anything else weighs 1."""
        for mind in self._minds.values():
            if moment := mind.moments.get(statement_id):
                if statement_id in self._lasting:
                    return EPISODE_WEIGHT
                if moment.seq <= mind.slept_through and moment.gist.kind == TRIVIA:
                    return FADED_WEIGHT + (1 - FADED_WEIGHT) * math.exp2(min(0.0, (moment.said.at - now) / FADING))
        return 1.0

    def held(self, member: str) -> list[Held]:
        """Each under the ID of its statement."""
        threads = [("open thread", thread.latest) for thread in self.threads(member, datetime.now(UTC))]
        episodes = [("episode", moment) for moment in self._episodes_of(member)]
        return [Held(id=m.id, kind=kind, text=m.said.text, time=m.said.at) for kind, m in threads + episodes]
