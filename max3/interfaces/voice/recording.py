"""`max3 voice turn`: one turn from a recording, timed as if it had just been said."""

import time
from datetime import datetime
from typing import Any

import numpy as np

from max3.actors.machine.quiet import disturb
from max3.interfaces.client import Resident
from max3.interfaces.voice.addressing import request_in
from max3.interfaces.voice.engines import Engines
from max3.interfaces.voice.utterance import PAUSE_S
from max3.perception.audio import RATE, Samples, Sound, silence
from max3.perception.vad import FRAME
from max3.perception.wake import WakeWord

UNANSWERED = {"woke": False, "transcript": "", "speaker": None, "reply": "", "first_audio_ms": None}


def _woken(wake: WakeWord, audio: Samples) -> tuple[float, Samples] | None:
    """The wake word's score, and the sound from there on. What came before it is never transcribed."""
    padded = np.concatenate([audio, silence(1)])
    wake.reset()
    for end in range(FRAME, len(padded), FRAME):
        if found := wake.hear(padded[end - FRAME : end]):
            return found.score, audio[max(0, end - round(found.began_s * RATE)) :]
    return None


def take_turn(
    resident: Resident, engines: Engines, audio: Samples, at: datetime | str | None = None
) -> tuple[dict[str, Any], Sound]:
    """What happened, and the reply. Without a wake word among the engines, the whole recording is addressed to MAX."""
    ear, mouth, wake = engines
    settings, nothing = resident.settings.voice, Sound(silence(0), mouth.rate)
    score, usual = 1.0, wake.threshold if wake else 0.0
    if wake:
        wake.threshold = min([usual, *resident.voice.wake_thresholds()])
        woken, wake.threshold = _woken(wake, audio), usual
        if not woken:
            return dict(UNANSWERED), nothing
        score, audio = woken
    disturb(resident.home)
    speech_ended = time.monotonic()
    time.sleep(PAUSE_S)
    heard = ear.recognise(audio)
    if score < (heard.who.profile.wake_threshold or usual):
        return dict(UNANSWERED), nothing
    heard = heard._replace(text=request_in(heard.text, settings.wake_phrase, is_woken=wake is not None))
    if not heard.text:
        return UNANSWERED | {"woke": True}, nothing
    time.sleep(max(0, speech_ended + settings.silence_s - time.monotonic()))
    spoken = mouth.answer(heard, speech_ended, at)
    mouth.log(heard, spoken)
    reply = np.concatenate([nothing.samples, *(sound.samples for sound in spoken.sounds)])
    return {"woke": True, **spoken.report(heard)}, Sound(reply, mouth.rate)
