"""What the voice loop asks of the resident, besides its turns."""

from collections.abc import Callable

from max3.actors.agenda.manager import Agenda
from max3.actors.manager import Manager, peer
from max3.actors.orchestrator.admission.gate import Gate
from max3.actors.orchestrator.admission.roster import Roster
from max3.actors.reports import Announcement
from max3.actors.turn import Forgetting
from max3.actors.voice.manager import Voice
from max3.actors.voice.report import Change, Enroll, Profile, Timed, Tune
from max3.events.envelope import Draft
from max3.events.registry import Payload
from max3.events.voice import TurnTimed, VoiceEnrolled, VoiceTuned


class Voices:
    def __init__(
        self, manager: Manager, roster: Roster, gate: Gate, erase: Callable[[str, str, Forgetting], None]
    ) -> None:
        self._manager, self._roster, self._gate, self._erase = manager, roster, gate, erase
        self._voice, self._agenda = peer(manager.runtime, Voice), peer(manager.runtime, Agenda)

    def profiles(self, encoder: str | None) -> dict[str, Profile]:
        return self._voice.profiles(self._roster.names, encoder)

    def announce(self) -> list[Announcement]:
        with self._gate.together():
            return self._agenda.announce(self._roster.names)

    def change(self, request: Change) -> None:
        """The caller holds that member's lock. A bare `Change` erases their voiceprints."""
        home = self._manager.setup.home
        if isinstance(request, Timed):
            # Whoever has just asked to be removed must not come back for this.
            if request.user in self._roster.ids and not home.read_only:
                self._log(request, TurnTimed(stages_ms=request.stages_ms))
            return
        home.require_writable()
        if isinstance(request, Enroll):
            self._log(request, VoiceEnrolled(encoder=request.encoder, vectors=request.vectors))
        elif isinstance(request, Tune):
            self._log(request, VoiceTuned(tuning=request.tuning, wake_threshold=request.wake_threshold))
        elif ids := self._voice.enrolments(member := self._roster.require(request.user)):
            with self._gate.alone():
                self._erase(member, request.correlation_id, Forgetting(ids=tuple(ids)))

    def _log(self, request: Change, payload: Payload) -> None:
        with self._gate.together():
            member, key = self._roster.admit(request.user), request.correlation_id
            self._manager.append([Draft(payload, key, owner=member, once=f"{member}/{key}/{payload.type}")])
