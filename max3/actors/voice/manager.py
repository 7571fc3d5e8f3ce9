"""Each member's voiceprints and tuning."""

from collections import defaultdict
from typing import NamedTuple

from max3.actors.manager import Manager, Runtime, Setup
from max3.actors.turn import Outcome, Turn
from max3.actors.voice import adjusting
from max3.actors.voice.report import Profile
from max3.events.envelope import Event
from max3.events.privacy import Erased
from max3.events.voice import Tuning, VoiceEnrolled, VoiceTuned

MOST_PRINTS = 64  # the latest, since voices and microphones change


class Own(NamedTuple):
    """By event, so that each can be erased."""

    enrolments: dict[str, VoiceEnrolled]
    tunings: dict[str, VoiceTuned]


class Voice(Manager):
    name = "voice"
    folds = (VoiceEnrolled, VoiceTuned, Erased)

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        self._members: dict[str, Own] = defaultdict(lambda: Own({}, {}))

    def fold(self, event: Event) -> None:
        payload, own = event.payload, self._members[event.owner or ""]
        if isinstance(payload, VoiceEnrolled):
            own.enrolments[event.id] = payload
        elif isinstance(payload, VoiceTuned):
            own.tunings[event.id] = payload
        elif isinstance(payload, Erased):
            for held in own:
                for erased in held.keys() & payload.ids:
                    del held[erased]

    def profiles(self, names: dict[str, str], encoder: str | None) -> dict[str, Profile]:
        """By name."""
        return {name: self._profile(member, encoder) for member, name in names.items()}

    def _profile(self, member: str, encoder: str | None) -> Profile:
        own = self._members[member]
        prints = [vector for found in own.enrolments.values() if found.encoder == encoder for vector in found.vectors]
        tuned = next(reversed(own.tunings.values()), VoiceTuned(tuning=Tuning()))
        return Profile(tuning=tuned.tuning, wake_threshold=tuned.wake_threshold, prints=tuple(prints[-MOST_PRINTS:]))

    def enrolments(self, member: str) -> list[str]:
        """The IDs of their events."""
        return list(self._members[member].enrolments)

    def adjust(self, turn: Turn, wish: str) -> Outcome:
        if wish == adjusting.UNENROLL:
            return adjusting.unenrolled(self.enrolments(turn.member))
        return adjusting.adjusted(turn, wish, self._profile(turn.member, None))
