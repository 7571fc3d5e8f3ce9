"""The voice loop: what each frame from the microphone means. It counts time in frames, so tests need no clock."""

import math
from collections import deque
from concurrent.futures import Executor, Future

from max3.actors.machine.quiet import disturb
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
STIR_S, DOUBT_S = 0.1, 0.5  # the shortest and the longest pause for a sound that never turns out to be speech
SCRAP_S = 0.25  # a slip is found within this. Anyone who did speak is noticed again, with the lead
UNSETTLED_S, HUSH_S = 1, 0.12  # more scraps may follow a slip for so long, and a real hush is longer than they are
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
        self._sounded = self._stirred = -math.inf  # when MAX last did, and when anything else did
        self._slipped = -math.inf
        self._run = 0  # frames of speech
        self._score: float | None = None  # the wake word's, until its request has been heard
        self._held_for = 0  # frames in which MAX has paused for what may be speech
        self._is_over_max = False
        self._insists = False  # people are talking, but not to MAX, so its announcement goes on over them
        self._is_deaf = True  # the wake word has missed some frames

    def set_thresholds(self, members: list[float]) -> None:
        """It wakes at the lowest, and checks the speaker's own once it knows who they are."""
        self._wake.threshold = min([self._usual_threshold, *members])

    def hear(self, heard: Samples, played: Samples, now: float) -> None:
        self._clock += FRAME_S
        whole, strict, is_overlaid, has_slipped = self._echo.cancel(heard, played)
        if has_slipped:
            self._take_back()
        chance = self._vad.chance(strict)
        self._recent.append(whole)
        self._run = self._run + 1 if chance >= SPEECH else 0
        if is_overlaid or chance >= SILENCE:
            self._stirred = self._clock
        if self._speaking.is_busy and played.any():
            self._sounded = self._clock
        if self._utterance:
            self._utterance.add(whole, chance, now)
            self._follow(self._utterance)
        elif self._speaking.is_busy or self._clock < self._open_until:
            self._attend(now)
        else:
            self._doze(strict, now)
            return
        self._is_deaf = True
        if self._clock - self._disturbed >= DISTURB_S:  # the learner and the camera wait
            disturb(self._home)
            self._disturbed = self._clock

    def _take_back(self) -> None:
        """A scrap of MAX's own voice got through. Whisper may well read it as "Okay", which would end the reply."""
        self._slipped = self._clock
        if not self._utterance or (self._utterance.opening != "wake" and self._utterance.elapsed_s < SCRAP_S):
            self._utterance, self._vad, self._run, self._stirred = None, Vad(), 0, -math.inf

    def _doze(self, frame: Samples, now: float) -> None:
        if self._is_deaf:
            self._wake.reset()
            self._is_deaf, self._score = False, None
        self._announce()
        if found := self._wake.hear(frame):
            self._score, self._is_over_max = found.score, False
            self._speaking.chime()
            self._begin("wake", found.began_s, now)

    def _announce(self) -> None:
        if not self._speaking.is_busy:
            self._insists = False
            if not self._run:
                self._speaking.announce()

    def _attend(self, now: float) -> None:
        """While MAX is speaking, and for a while after a reply, speech needs no wake word."""
        speaking, is_waiting = self._speaking, self._score is not None
        if not is_waiting:
            self._announce()
        is_speaking = speaking.is_busy and not is_waiting  # the chime is no speech
        if is_speaking:
            self._open_until = self._clock + self._settings.follow_up_s * speaking.invites_more
            # It pauses at once, and soon goes on if that was nothing.
            is_stirring = self._clock - self._stirred < STIR_S and not self._insists
            self._held_for = self._held_for + 1 if is_stirring else 0
            (speaking.playback.hold if 0 < self._held_for * FRAME_S < DOUBT_S else speaking.playback.release)()
        if self._run < SHORTEST_RUN or (is_speaking and self._insists):
            return
        self._is_over_max = self._clock - self._sounded < ECHO_S and not is_waiting
        if is_speaking:
            speaking.playback.hold()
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
            self._utterance, self._open_until, self._score = None, 0, None
            self._speaking.playback.clear()
            self._speaking.apologise(error)

    def _act(self, utterance: Utterance, found: Recognised) -> None:
        speaking, is_woken = self._speaking, utterance.opening == "wake"
        is_interruption = utterance.opening in ("reply", "announcement")
        said = addressing.after_hush(found.text) if is_interruption else found.text
        text = addressing.request_in(said, self._settings.wake_phrase, is_woken=is_woken)
        is_named, is_hush = is_woken or text != said, is_interruption and not said
        is_sure = is_hush and not self._is_scrap(utterance)  # a hush is as brief as an echo, but must be obeyed
        if not is_woken and (not found.text or (not is_sure and self._may_be_own(utterance, found.text))):
            speaking.playback.release()
            return
        if utterance.opening == "announcement" and not (is_named or is_hush):
            self._insists = True
            speaking.playback.release()
            return
        speaking.playback.clear()
        self._open_until = 0
        if is_hush or (utterance.is_too_long and not is_named):
            self._score = None
        elif not text:
            self._score, self._open_until = self._score or 1.0, self._clock + REQUEST_S
            if not is_woken:
                speaking.chime()
        else:
            score, self._score = self._score, None
            if score is None or score >= (found.who.profile.wake_threshold or self._usual_threshold):
                is_named = is_named or score is not None
                speaking.reply(found._replace(text=text), utterance.speech_ended, is_named=is_named)

    def _is_scrap(self, utterance: Utterance) -> bool:
        return utterance.spoken_s < HUSH_S and self._clock - utterance.elapsed_s < self._slipped + UNSETTLED_S

    def _may_be_own(self, utterance: Utterance, text: str) -> bool:
        """MAX falls silent as soon as it hears speech. Speech that ends along with it may have been its own."""
        return self._is_over_max and (utterance.spoken_s < ECHO_S or addressing.is_echo(text, self._speaking.words))
