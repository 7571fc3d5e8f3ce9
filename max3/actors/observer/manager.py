"""The observer. It measures, files proposals and sees each through. The morality manager weighs them from the log."""

from datetime import date, datetime

from max3.actors.exchange.tuning.docket import MOVES, OPEN, Proposal
from max3.actors.exchange.tuning.knobs import Dials, knob_of
from max3.actors.machine.quiet import is_resting
from max3.actors.manager import Manager, Runtime, Setup
from max3.actors.observer import board, clock, proposing
from max3.actors.observer.course import Course
from max3.actors.observer.pressure import LONGEST_GAP_S, Machine, Pressure
from max3.actors.observer.report import Proposals
from max3.actors.observer.tally import tallies
from max3.actors.observer.turns import Turns
from max3.actors.observer.wording import WHY
from max3.config.errors import MaxError
from max3.events.envelope import Draft, Event, new_id
from max3.events.fetching import SourceSwitched
from max3.events.observer import ProposalFiled, ProposalMoved, QuestionsTallied, Stage
from max3.events.registry import Payload

LOOK_S = 5
SHORTEST_ID = 4  # characters
CANCELLABLE = tuple(stage for stage, moves in MOVES.items() if "cancelled" in moves)


class Observer(Manager):
    name = "observer"
    folds = (*Dials.folds, SourceSwitched, QuestionsTallied)
    folds_recent = Turns.folds

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        self._clock, self._dials, self._turns = clock.CLOCK, Dials(setup), Turns(setup.boot_id)
        self._docket, self._course = self._dials.docket, Course(setup.settings, self._dials, self._turns, self._clock)
        self._machine, self._pressure = Machine(setup.home), Pressure()
        self._looked_at = self._lag_at = self._clock.monotonic()
        self._lag = 0
        self._has_chosen_sources = False
        self._tallied_through: datetime | None = None
        self._tallied_on: date | None = None
        self._posted: object = None
        self._requests: dict[str, str] = {}  # the proposal that each moved, for when it is sent again

    def fold(self, event: Event) -> None:
        self._dials.fold(event)
        self._turns.fold(event)
        if isinstance(event.payload, SourceSwitched):
            self._has_chosen_sources = True
        elif isinstance(event.payload, QuestionsTallied):
            self._tallied_through = event.payload.through
        elif isinstance(event.payload, ProposalMoved) and event.causation_id:
            self._requests[event.causation_id] = event.correlation_id

    def settle(self) -> None:
        if self._posted is not self._docket.proposals and not self.setup.home.read_only:
            board.post(self.setup.home, self.proposals())
            self._posted = self._docket.proposals

    def tick(self) -> None:
        if self._clock.monotonic() - self._looked_at >= LOOK_S and not self.setup.settings.no_autonomy:
            self._looked_at = self._clock.monotonic()
            for filed in self._look():
                self.append([Draft(filed, key := new_id(), once=f"{self.name}/{key}")])
                self.catch_up()
        for proposal in self._docket.at(*OPEN):
            if proposal.kind == "source" and self._has_chosen_sources:
                self._move(proposal, ProposalMoved(stage="withdrawn", why=WHY["chosen"]))
            elif move := self._course.next(proposal):
                self._move(proposal, move)

    def _look(self) -> list[ProposalFiled]:
        docket, now, reading = self._docket, self._clock.now(), self._machine.read()
        self._turns.is_learning = reading.is_learning and self.setup.settings.learner.background
        lag = self._lag if self._looked_at - self._lag_at < LONGEST_GAP_S else 0
        short = self._pressure.sustained(self._looked_at, reading.wants(lag))
        if is_resting(self.setup.home):
            return []
        found = [
            *(proposing.advice(docket, resource, reading) for resource in short),
            proposing.change(docket, self._turns, self.setup.settings, self._dials.setup(now).settings, now),
            None if self._has_chosen_sources else proposing.source(docket, self._turns),
        ]
        return list(filter(None, found))

    def _move(self, proposal: Proposal, move: ProposalMoved, *effects: Payload, request: str | None = None) -> Proposal:
        once = f"{self.name}/{self._docket.moves[proposal.id].id}"
        self.append([Draft(each, proposal.id, request, once=f"{once}/{n}") for n, each in enumerate([move, *effects])])
        self.catch_up()
        self._course.note(proposal.id, move)
        return self._docket.proposals[proposal.id]

    def idle(self) -> None:
        today = self._clock.now().astimezone().date()
        if self._tallied_on != today and not self.setup.home.read_only:
            if found := tallies(self.log, self._tallied_through, today):
                self.append([Draft(each, new_id(), once=f"{self.name}/tally/{each.day}") for each in found])
            self._tallied_on = today

    def note_lag(self, events: int) -> None:
        """How far behind the log the slowest manager is. Only the resident can see them all."""
        self._lag, self._lag_at = events, self._clock.monotonic()

    def proposals(self) -> Proposals:
        return Proposals(autonomy=not self.setup.settings.no_autonomy, proposals=list(self._docket.proposals.values()))

    def cancel(self, named: str | None, key: str) -> Proposal:
        """It also undoes a change that is in force. With no ID it takes the change that is under way."""
        if key in self._requests:
            return self._docket.proposals[self._requests[key]]
        likely = self._docket.at("announced") or self._docket.at("trying") or self._docket.at(*OPEN)
        proposal = self._chosen(named, likely, CANCELLABLE, "cancel")
        why = WHY["undone" if proposal.stage in ("trying", "kept") else "cancelled"]
        return self._move(proposal, ProposalMoved(stage="cancelled", why=why), request=key)

    def approve(self, named: str | None, key: str) -> Proposal:
        """The caller has made sure of an adult. A change of setting still has its window and its trial."""
        if key in self._requests:
            return self._docket.proposals[self._requests[key]]
        proposal = self._chosen(named, self._docket.at("waiting"), ("waiting",), "approve")
        if knob_of(proposal, self.setup.settings):
            return self._move(proposal, self._course.announcement(WHY["approved"]), request=key)
        effects = [SourceSwitched(source=proposal.subject, enabled=True)] if proposal.kind == "source" else []
        move = ProposalMoved(stage="approved", why=WHY["approved" if effects else "no_means"])
        return self._move(proposal, move, *effects, request=key)

    def _chosen(self, named: str | None, likely: list[Proposal], stages: tuple[Stage, ...], verb: str) -> Proposal:
        self.setup.home.require_writable()
        if named is not None:
            end, every = named.strip().upper(), self._docket.proposals.values()
            if not (likely := [each for each in every if len(end) >= SHORTEST_ID and each.id.endswith(end)]):
                raise MaxError(f"There is no proposal {named[:40]!r}. `max3 proposals` lists them.")
        if not likely:
            raise MaxError(f"There is no open proposal to {verb}. `max3 proposals` lists them all, with their IDs.")
        if len(likely) > 1:
            raise MaxError(f"There are {len(likely)} proposals to {verb}. Name one by its ID from `max3 proposals`.")
        if (found := likely[0]).stage not in stages:
            stage = found.stage.replace("_", " ")
            raise MaxError(f"That proposal is {stage}, so there is nothing to {verb}. See `max3 proposals`.")
        return found
