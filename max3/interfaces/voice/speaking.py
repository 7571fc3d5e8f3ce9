"""What MAX says into the room: replies and announcements, one at a time and off the thread that listens."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from typing import NamedTuple

from max3.actors.reports import Announcement
from max3.actors.voice.adjusting import REPLIES
from max3.config.errors import explain
from max3.interfaces.client import Resident
from max3.interfaces.voice.bulletins import Bulletins
from max3.interfaces.voice.ear import Recognised
from max3.interfaces.voice.mouth import Mouth, Spoken
from max3.perception import sounds
from max3.perception.audio import RATE, Sound
from max3.perception.playback import Playback
from max3.perception.speakers.matching import TOO_SHORT

# Follow-ups that need no answer may be talk among people, or a television. After so many, MAX needs its name again.
MOST_REMARKS = 3


class Display(NamedTuple):
    turn: Callable[[Recognised, Spoken], None]
    announcement: Callable[[str], None]
    note: Callable[[str], None]  # it holds nobody's words


class Speaking:
    def __init__(self, resident: Resident, mouth: Mouth, display: Display) -> None:
        self._resident, self._mouth, self._display = resident, mouth, display
        self._thread, self._bulletins = ThreadPoolExecutor(1), Bulletins()
        self._job: Future[None] | None = None
        self._announcing: Announcement | None = None
        self._remarks_left = 0
        self.playback = Playback(RATE)  # each room brings its own
        self.words = ""  # the latest
        self.is_reply = False  # if not, nobody asked for them

    @property
    def is_busy(self) -> bool:
        """The job is asked first, since it may add its sound and end between the two questions."""
        return (self._job is not None and not self._job.done()) or not self.playback.is_empty

    @property
    def invites_more(self) -> bool:
        return self.is_reply and self._remarks_left > 0

    def greet(self, *, in_words: bool) -> None:
        """On entering a room. An announcement may have gone into a device that was already lost."""
        if self._announcing:
            self._bulletins.put_back(self._announcing)
        self._announcing, words = None, REPLIES["greeting"] if in_words else ""
        self._volunteer(words, lambda: chain([Sound(sounds.wave(RATE), RATE)], self._mouth.say(words)))

    def chime(self) -> None:
        self.playback.release()
        self.playback.add(Sound(sounds.chime(self.playback.rate), self.playback.rate))

    def reply(self, heard: Recognised, speech_ended: float, *, is_named: bool) -> None:
        self.is_reply, self.words, self._announcing = True, "", None
        self._start(lambda round_: self._reply(heard, speech_ended, is_named, round_))

    def apologise(self, error: Exception) -> None:
        self._display.note(explain(error))
        self._volunteer(REPLIES["trouble"], lambda: self._mouth.say(REPLIES["trouble"]))

    def collect(self) -> None:
        """Fetch what has fallen due. This may wait for the resident, so it too is not for the thread that listens."""
        self._bulletins.update(self._resident.voice.announcements())

    def announce(self) -> None:
        """The next that was collected, if any."""
        if not self.is_busy:
            self._announcing = found = self._bulletins.take()
            if found:
                self._volunteer(found.text, lambda: self._announcement(found))

    def _announcement(self, found: Announcement) -> Iterable[Sound]:
        self._display.announcement(found.text)
        yield Sound(sounds.bell(RATE), RATE)
        tuning = self._resident.voice.profile(found.member).tuning if found.member else None
        yield from self._mouth.say(found.text, tuning)

    def _volunteer(self, words: str, speech: Callable[[], Iterable[Sound]]) -> None:
        self.is_reply, self.words = False, words
        self._start(lambda round_: self._play(speech(), round_))

    def _reply(self, heard: Recognised, speech_ended: float, is_named: bool, round_: int) -> None:
        spoken = self._mouth.answer(heard, speech_ended)
        self.words, reply = spoken.reply.text, spoken.reply
        if is_named:
            self._remarks_left = MOST_REMARKS
        elif (reply.kind in ("unknown", "refusal") or reply.intent == "unclear") and heard.who.why != TOO_SHORT:
            self._remarks_left = 0
        elif reply.kind not in ("answer", "question"):
            self._remarks_left -= 1
        if first := next(spoken.sounds, None):
            self.playback.add(first, round_)
        self._display.turn(heard, spoken)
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
                self._display.note(explain(error))
                self.words, self._remarks_left = REPLIES["trouble"], 0
                self._play(self._mouth.say(self.words), round_)

        self._job = self._thread.submit(guarded)
