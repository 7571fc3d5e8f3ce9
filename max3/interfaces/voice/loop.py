"""The voice loop: what each frame from the microphone means. It counts time in frames, so tests need no clock."""

import math
from collections import deque
from concurrent.futures import Executor, Future

from max3.actors.quiet import disturb
from max3.interfaces.client import Resident
from max3.interfaces.voice import addressing
from max3.interfaces.voice.ear import Ear, Recognised
from max3.interfaces.voice.speaking import Speaking
from max3.interfaces.voice.utterance import Opening, Utterance
from max3.perception.audio import Samples
from max3.perception.echo import Echo
from max3.perception.vad import FRAME_S, SHORTEST_RUN, SILENCE, SPEECH, Vad
from max3.perception.wake import WakeWord

KEPT_S = 5  # the only sound that MAX holds while nobody is addressing it
LEAD_S = 0.5  # kept from before speech is noticed
REQUEST_S = 6  # to begin a request, after the wake word alone
ECHO_S = 0.4  # MAX's own voice is out of the room this long after it stops
DISTURB_S = 0.5


class Loop:
    def __init__(self, resident: Resident, ear: Ear, wake: WakeWord, speaking: Speaking, thread: Executor) -> None:
        """Utterances are recognised on `thread`."""
        self._home, self._settings = resident.home, resident.settings.voice
        self._ear, self._wake, self._speaking, self._thread = ear, wake, speaking, thread
        self._echo, self._vad, self._usual_threshold = Echo(), Vad(), wake.threshold
        self._recent: deque[Samples] = deque(maxlen=round(KEPT_S / FRAME_S))
        self._utterance: Utterance | None = None
        self._clock = self._open_until = self._disturbed = 0.0
        self._sounded = -math.inf  # when MAX last did
        self._run = 0  # frames of speech
        self._score: float | None = None  # the wake word's, until its request has been heard
        self._is_over_max = self._is_following_up = False
        self._is_deaf = True  # the wake word has missed some frames

    @property
    def is_idle(self) -> bool:
        return not self._utterance and not self._speaking.is_busy and self._clock >= self._open_until

    def set_thresholds(self, members: list[float]) -> None:
        """It wakes at the lowest, and checks the speaker's own once it knows who they are."""
        self._wake.threshold = min([self._usual_threshold, *members])

    def hear(self, heard: Samples, played: Samples, now: float) -> None:
        self._clock += FRAME_S
        whole, strict = self._echo.cancel(heard, played)
        chance = self._vad.chance(strict)
        self._recent.append(whole)
        self._run = self._run + 1 if chance >= SPEECH else 0
        if self._speaking.is_busy and played.any():
            self._sounded = self._clock
        if self._utterance:
            self._utterance.add(whole, chance, now)
            self._follow(self._utterance)
        elif self._speaking.is_busy or self._clock < self._open_until:
            self._attend(chance, now)
        else:
            self._doze(strict, now)
            return
        self._is_deaf = True
        if self._clock - self._disturbed >= DISTURB_S:  # the learner and the camera wait
            disturb(self._home)
            self._disturbed = self._clock

    def _doze(self, frame: Samples, now: float) -> None:
        if self._is_deaf:
            self._wake.reset()
            self._is_deaf, self._score = False, None
        if self._run == 0:
            self._speaking.announce()
        if found := self._wake.hear(frame):
            self._score, self._is_over_max = found.score, False
            self._speaking.chime()
            self._begin("wake", found.began_s, now)

    def _attend(self, chance: float, now: float) -> None:
        """While MAX is speaking, and for a while after a reply, speech needs no wake word."""
        speaking, is_waiting = self._speaking, self._score is not None
        if speaking.is_busy and speaking.is_reply and not is_waiting:
            # Talk that MAX can make nothing of was probably not for it, and must not hold the window open for ever.
            stays_open = speaking.was_answered or not self._is_following_up
            self._open_until = self._clock + self._settings.follow_up_s * stays_open
        if speaking.is_busy and not is_waiting:  # at once, and it goes on a frame later if that was nothing
            (speaking.playback.hold if chance >= SILENCE else speaking.playback.release)()
        if self._run < SHORTEST_RUN:
            return
        self._is_over_max = self._clock - self._sounded < ECHO_S and not is_waiting
        if speaking.is_busy and not is_waiting:
            self._begin("reply" if speaking.is_reply else "announcement", LEAD_S, now)
        else:
            self._begin("follow_up", LEAD_S, now)

    def _begin(self, opening: Opening, lead_s: float, now: float) -> None:
        before = list(self._recent)[-math.ceil(lead_s / FRAME_S) :]
        self._utterance = Utterance(opening, before, now, self._recognise)

    def _recognise(self, audio: Samples) -> Future[Recognised]:
        return self._thread.submit(self._ear.recognise, audio)

    def _follow(self, utterance: Utterance) -> None:
        try:
            if found := utterance.result(self._settings.silence_s):
                self._utterance, self._run = None, 0
                self._act(utterance, found)
        except Exception as error:  # one failed turn must not end the listening
            self._utterance, self._open_until = None, 0
            self._speaking.playback.clear()
            self._speaking.apologise(error)

    def _act(self, utterance: Utterance, found: Recognised) -> None:
        speaking, is_woken = self._speaking, utterance.opening == "wake"
        text = addressing.request_in(found.text, self._settings.wake_phrase, is_woken=is_woken)
        is_named = is_woken or text != found.text
        is_interruption = utterance.opening in ("reply", "announcement")
        is_hush = is_interruption and addressing.is_hush(text)
        text = addressing.after_hush(text) if is_interruption else text
        if not is_woken and (not found.text or (not is_hush and self._may_be_own(utterance, found.text))):
            speaking.playback.release()
            return
        speaking.playback.clear()
        self._open_until = 0
        if is_hush or (not is_named and (utterance.opening == "announcement" or utterance.is_too_long)):
            self._score = None
        elif not text:
            self._score, self._open_until = self._score or 1.0, self._clock + REQUEST_S
            if not is_woken:
                speaking.chime()
        else:
            score, self._score = self._score, None
            if score is None or score >= (found.who.profile.wake_threshold or self._usual_threshold):
                self._is_following_up = score is None and not is_named
                speaking.reply(found._replace(text=text), utterance.speech_ended)

    def _may_be_own(self, utterance: Utterance, text: str) -> bool:
        """MAX falls silent as soon as it hears speech. Speech that ends along with it may have been its own."""
        return self._is_over_max and (utterance.spoken_s < ECHO_S or addressing.is_echo(text, self._speaking.words))
