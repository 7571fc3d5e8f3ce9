"""What MAX says into the room: replies and announcements, one at a time and off the thread that listens."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain

from max3.actors.reports import Announcement
from max3.actors.voice.adjusting import REPLIES
from max3.config.errors import explain
from max3.interfaces.client import Resident
from max3.interfaces.voice.ear import Recognised
from max3.interfaces.voice.mouth import Mouth, Spoken
from max3.perception import sounds
from max3.perception.audio import RATE, Sound
from max3.perception.playback import Playback
from max3.perception.speakers.matching import TOO_SHORT


class Speaking:
    def __init__(
        self,
        resident: Resident,
        mouth: Mouth,
        on_turn: Callable[[Recognised, Spoken], None],
        tell: Callable[[str], None],
    ) -> None:
        self._resident, self._mouth, self._on_turn, self._tell = resident, mouth, on_turn, tell
        self._thread = ThreadPoolExecutor(1)
        self._job: Future[None] | None = None
        self._announced: set[str] = set()
        self._unsaid: list[Announcement] = []
        self.playback = Playback(RATE)  # each room brings its own
        self.words = ""  # the latest
        self.is_reply = False  # if not, nobody asked for them
        self.was_answered = False  # the latest reply was of some use

    @property
    def is_busy(self) -> bool:
        return not self.playback.is_empty or (self._job is not None and not self._job.done())

    def greet(self, *, in_words: bool) -> None:
        words = REPLIES["greeting"] if in_words else ""
        self._start(
            lambda round_: self._volunteer(Sound(sounds.wave(RATE), RATE), words, self._mouth.say(words), round_)
        )

    def chime(self) -> None:
        self.playback.add(Sound(sounds.chime(self.playback.rate), self.playback.rate))

    def reply(self, heard: Recognised, speech_ended: float) -> None:
        self.is_reply, self.was_answered, self.words = True, False, ""
        self._start(lambda round_: self._reply(heard, speech_ended, round_))

    def apologise(self, error: Exception) -> None:
        self._tell(explain(error))
        self.is_reply = False
        self._start(lambda round_: self._play(self._mouth.say(REPLIES["trouble"]), round_))

    def collect(self) -> None:
        """Fetch what has fallen due. This may wait for the resident, so it too is not for the thread that listens."""
        found = self._resident.voice.announcements()
        self._unsaid.extend(one for one in found if one.key not in self._announced)
        self._announced |= {one.key for one in found}

    def announce(self) -> None:
        """The next that was collected, if any."""
        if self._unsaid and not self.is_busy:
            self.is_reply, found = False, self._unsaid.pop(0)
            self._start(lambda round_: self._announce(found, round_))

    def _announce(self, found: Announcement, round_: int) -> None:
        self._tell(found.text)
        tuning = self._resident.voice.profile(found.member).tuning if found.member else None
        self._volunteer(Sound(sounds.bell(RATE), RATE), found.text, self._mouth.say(found.text, tuning), round_)

    def _volunteer(self, signal: Sound, words: str, speech: Iterable[Sound], round_: int) -> None:
        self.is_reply, self.words = False, words
        self._play(chain([signal], speech), round_)

    def _reply(self, heard: Recognised, speech_ended: float, round_: int) -> None:
        spoken = self._mouth.answer(heard, speech_ended)
        self.words = spoken.reply.text
        is_lost = spoken.reply.kind in ("unknown", "refusal") or spoken.reply.intent == "unclear"
        self.was_answered = not is_lost or heard.who.why == TOO_SHORT  # which asks to hear it again
        if first := next(spoken.sounds, None):
            self.playback.add(first, round_)
        self._on_turn(heard, spoken)
        self._mouth.log(heard, spoken)
        self._play(spoken.sounds, round_)

    def _play(self, speech: Iterable[Sound], round_: int) -> None:
        for sound in speech:
            if not self.playback.add(sound, round_):
                return
            self.playback.await_room(round_)

    def _start(self, job: Callable[[int], None]) -> None:
        round_ = self.playback.round

        def guarded() -> None:
            try:
                job(round_)
            except Exception as error:  # one failed turn must not end the listening
                self._tell(explain(error))
                self._play(self._mouth.say(REPLIES["trouble"]), round_)

        self._job = self._thread.submit(guarded)
