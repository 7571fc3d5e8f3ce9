"""A proposal's course: weighed, announced, tried and judged.

A window or a trial counts only if this very object saw it begin, so after a kill one starts again and the other ends.
"""

from datetime import timedelta

from max3.actors.exchange.tuning.docket import Proposal
from max3.actors.exchange.tuning.knobs import Dials, Knob, knob_of
from max3.actors.observer.clock import Clock
from max3.actors.observer.gate import SAMPLE, finding, summary
from max3.actors.observer.turns import Turns
from max3.actors.observer.wording import WHY
from max3.config.settings import Settings
from max3.events.observer import ProposalMoved

WINDOW_S = 30
LONGEST_STALL_S = 10  # between two looks. While it was stalled nobody could cancel, so the window starts again
LONGEST_TRIAL = timedelta(days=7)


class Course:
    def __init__(self, settings: Settings, dials: Dials, turns: Turns, clock: Clock) -> None:
        self._settings, self._dials, self._turns, self._clock = settings, dials, turns, clock
        self._windows: dict[str, tuple[float, float]] = {}  # when each opened, and was last looked at
        self._trials: set[str] = set()

    def announcement(self, why: str = "") -> ProposalMoved:
        return ProposalMoved(stage="announced", why=why, until=self._clock.now() + timedelta(seconds=WINDOW_S))

    def note(self, key: str, move: ProposalMoved) -> None:
        """Once the move is in the log."""
        self._windows.pop(key, None)
        if move.stage == "announced":
            self._windows[key] = self._clock.monotonic(), self._clock.monotonic()
        elif move.stage == "trying":
            self._trials.add(key)

    def next(self, proposal: Proposal) -> ProposalMoved | None:
        knob = knob_of(proposal, self._settings)
        if proposal.stage == "trying":
            return self._judged(proposal, knob)
        if self._settings.no_autonomy:
            return ProposalMoved(stage="withdrawn", why=WHY["off"])
        if proposal.stage == "filed":
            return self._weighed(proposal, knob)
        if proposal.stage != "announced":
            return None
        return self._waited(proposal) if knob else ProposalMoved(stage="withdrawn", why=WHY["yours"])

    def _weighed(self, proposal: Proposal, knob: Knob | None) -> ProposalMoved | None:
        if proposal.kind == "hardware":
            return ProposalMoved(stage="advised")
        if not knob:
            return ProposalMoved(stage="waiting", why=WHY["outside" if proposal.kind == "source" else "unlisted"])
        match proposal.lenses:
            case "accept":
                return self.announcement()
            case "defer":
                return ProposalMoved(stage="waiting", why=WHY["deferred"])
            case "reject":
                return ProposalMoved(stage="rejected", why=WHY["rejected"])
        return None

    def _waited(self, proposal: Proposal) -> ProposalMoved | None:
        now, window = self._clock.monotonic(), self._windows.get(proposal.id)
        if not window or now - window[1] > LONGEST_STALL_S:
            return self.announcement(WHY["again"])
        self._windows[proposal.id] = window[0], now
        if now - window[0] < WINDOW_S:
            return None
        if self._dials.docket.at("trying"):
            return ProposalMoved(stage="withdrawn", why=WHY["busy"])
        return ProposalMoved(stage="trying", until=self._clock.now() + LONGEST_TRIAL)

    def _judged(self, proposal: Proposal, knob: Knob | None) -> ProposalMoved | None:
        if not knob or proposal.id not in self._trials:
            return ProposalMoved(stage="interrupted", why=WHY["restarted"])
        if not proposal.before or not self._dials.is_on_trial(proposal, self._clock.now()):
            return ProposalMoved(stage="rolled_back", why=WHY["no_evidence"])
        since = self._turns.since(self._dials.docket.moves[proposal.id].seq)
        turns = [turn for turn in since if turn.bears_on(knob.cause)][:SAMPLE]
        if not turns or not (found := finding(proposal.before, after := summary(turns, knob.cause))):
            return None
        why = WHY[found].format(before=proposal.before, after=after)
        return ProposalMoved(stage="kept" if found == "better" else "rolled_back", why=why, after=after)
