"""Real speech for tests, from Piper."""

from functools import cache

import numpy as np
import pytest

from max3.config.settings import Settings


@cache
def _voice(name):
    from max3.perception.piper_voices import load_voice

    return load_voice(f"en_US-{name}-medium", threads=1)


@cache
def spoken(text, voice="john"):
    """At 16 kHz. Without Piper's noise, it is the same every time."""
    from piper import SynthesisConfig

    from max3.perception.audio import Sound

    chunks = list(_voice(voice).synthesize(text, SynthesisConfig(noise_scale=0, noise_w_scale=0, volume=0.6)))
    return Sound(np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate).at()


@pytest.fixture(scope="session")
def speak():
    return spoken


@pytest.fixture(scope="session")
def transcriber():
    from max3.perception.transcriber import Transcriber

    return Transcriber(Settings())
