"""What the voice loop asks of the resident, besides its turns."""

from max3.actors.manager import Manager, concurrent, peer
from max3.actors.orchestrator.admission.usher import Usher
from max3.actors.orchestrator.conversation.mishearing import Mishearing
from max3.actors.orchestrator.erasure.eraser import Eraser
from max3.actors.turn import Forgetting
from max3.actors.voice.manager import Voice
from max3.actors.voice.report import Change, Enroll, Profile, Timed, Tune
from max3.events.voice import TurnTimed, VoiceEnrolled, VoiceTuned


class Voices:
    def __init__(self, manager: Manager, usher: Usher, eraser: Eraser, mishearing: Mishearing) -> None:
        self._home, self._voice = manager.setup.home, peer(manager.runtime, Voice)
        self._usher, self._roster, self._eraser, self._mishearing = usher, usher.roster, eraser, mishearing

    @concurrent
    def profiles(self, encoder: str | None) -> dict[str, Profile]:
        return self._voice.profiles(self._roster.names, encoder)

    @concurrent
    def hints(self, name: str | None) -> list[str]:
        """Names to bias a transcription with, for this speaker or for anyone."""
        return self._mishearing.hints(self._roster.id_of(name or ""), self._roster.names)

    @concurrent
    def change(self, request: Change) -> None:
        """A bare `Change` erases that member's voiceprints."""
        name, key = request.user, request.correlation_id
        match request:
            case Timed():
                if not self._home.read_only:  # whoever has just asked to be removed must not come back for this
                    self._usher.record(name, key, TurnTimed(stages_ms=request.stages_ms), joins=False)
            case Enroll():
                self._usher.record(name, key, VoiceEnrolled(encoder=request.encoder, vectors=request.vectors))
            case Tune():
                self._usher.record(name, key, VoiceTuned(tuning=request.tuning, wake_threshold=request.wake_threshold))
            case _:
                self._unenroll(name, key)

    def _unenroll(self, name: str, key: str) -> None:
        self._home.require_writable()
        with self._usher.speaking(name):
            if ids := self._voice.enrolments(member := self._roster.require(name)):
                with self._usher.gate.alone():
                    self._eraser.forget(member, key, Forgetting(ids=tuple(ids)))
