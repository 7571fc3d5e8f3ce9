"""Load the engines while the resident starts."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from max3.config.errors import MaxError
from max3.config.settings import Settings
from max3.interfaces.client import Resident
from max3.interfaces.voice.ear import Ear, Identifier
from max3.interfaces.voice.mouth import Mouth
from max3.perception.piper_voices import voice_file
from max3.perception.speakers import encoder_model
from max3.perception.speakers.loading import INSTEAD
from max3.perception.synthesis import Synthesizer
from max3.perception.transcriber import Transcriber
from max3.perception.wake import WakeWord
from max3.perception.whisper import whisper_folder

WARM_UP = "What is the time now?"  # an engine's first use is its slowest


class Engines(NamedTuple):
    ear: Ear
    mouth: Mouth
    wake: WakeWord | None


def fetch(settings: Settings) -> dict[str, Path]:
    """The encoder comes last, as MAX can listen without it."""
    found = {"whisper": whisper_folder(settings), "piper": voice_file(settings.models.piper)}
    if model := encoder_model(settings):
        try:
            found[model.setting] = model.obtain()
        except MaxError as error:
            raise MaxError(f"{error} The rest is ready, but until then everyone is a guest. {INSTEAD}") from None
    return found


def load(resident: Resident, user: str | None, tell: Callable[[str], None], *, wake: bool = True) -> Engines:
    settings = resident.settings
    transcriber = Transcriber(settings)  # first, so that nothing is started if it can't work
    wake_word = WakeWord(settings.voice.wake_phrase, transcriber) if wake else None
    with ThreadPoolExecutor(1) as pool:
        loading = pool.submit(lambda: (Synthesizer(settings), Identifier(resident, user, tell)))
        resident.voice.profiles()  # this starts MAX, and waits for its voice manager too
        synthesizer, identifier = loading.result()
    threadpool_limits(1, "blas")  # its idle threads spin, on the cores that Whisper needs
    ear, mouth = Ear(resident, transcriber, identifier), Mouth(resident, synthesizer)
    ear.recognise(next(mouth.say(WARM_UP)).at())
    return Engines(ear, mouth, wake_word)
