"""An utterance's words and its speaker, worked out side by side."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from max3.actors.voice.adjusting import REPLIES
from max3.actors.voice.report import Profile
from max3.config.errors import MaxError
from max3.events.emotion import Prosody
from max3.events.household import member_name
from max3.interfaces.client import Resident
from max3.perception.audio import Samples
from max3.perception.fusion import fused
from max3.perception.prosody import measure
from max3.perception.speakers import Encoder, identify, load_encoder
from max3.perception.transcriber import Transcriber

T = TypeVar("T")


class Who(NamedTuple):
    name: str | None  # None for a guest
    why: str | None = None  # they are one
    profile: Profile = Profile()


class Recognised(NamedTuple):
    text: str
    who: Who
    stages_ms: dict[str, int]
    prosody: Prosody | None = None


def timed(work: Callable[[], T]) -> tuple[T, int]:
    began = time.monotonic()
    return work(), round(1000 * (time.monotonic() - began))


class Identifier:
    """It keeps nothing from one utterance to the next, so nobody's identity can pass to another voice."""

    def __init__(self, resident: Resident, user: str | None, tell: Callable[[str], None]) -> None:
        """With `user`, every voice is taken to be theirs."""
        self._resident, self.user = resident, None if user is None else member_name(user)
        self._encoder: Encoder | None = None
        try:
            self._encoder = None if self.user else load_encoder(resident.settings)
        except MaxError as error:
            tell(f"Everyone is a guest. {error}")

    def who(self, audio: Samples) -> Who:
        if self.user:
            return Who(self.user, None, self._resident.voice.profile(self.user))
        return self.by_voice(audio, self._resident.sight.in_view)

    def by_voice(self, audio: Samples, in_view: Callable[[], list[str]] = list) -> Who:
        if not self._encoder:
            return Who(None, REPLIES["no_encoder"])
        profiles = self._resident.voice.profiles(self._encoder.name)
        verdict = identify(self._encoder, audio, {name: one.prints for name, one in profiles.items() if one.prints})
        name = fused(verdict.speaker, verdict.close, in_view() if verdict.close else [])
        return Who(name, None, profiles[name]) if name else Who(None, verdict.why)


class Ear:
    def __init__(self, resident: Resident, transcriber: Transcriber, identifier: Identifier) -> None:
        self._resident, self._transcriber, self._identifier = resident, transcriber, identifier
        self._beside = ThreadPoolExecutor(1)

    def recognise(self, audio: Samples) -> Recognised:
        hints = self._resident.voice.hints(self._identifier.user)
        identifying = self._beside.submit(timed, lambda: self._identifier.who(audio))
        measuring = self._beside.submit(measure, audio)
        text, transcribe_ms = timed(lambda: self._transcriber.transcribe(audio, hints))
        who, identify_ms = identifying.result()
        return Recognised(text, who, {"transcribe": transcribe_ms, "identify": identify_ms}, measuring.result())
