"""Real speech for tests, from Piper."""

import json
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
def steady_voice(tmp_path_factory):
    """For `models.piper`: MAX's own voice without Piper's noise, which can't be seeded."""
    from max3.perception.piper_voices import voice_file

    real, copy = voice_file(Settings().models.piper), tmp_path_factory.mktemp("voice") / "steady.onnx"
    copy.symlink_to(real)
    config = json.loads(real.with_suffix(".onnx.json").read_text("utf-8"))
    config["inference"] |= {"noise_scale": 0, "noise_w": 0}
    copy.with_suffix(".onnx.json").write_text(json.dumps(config))
    return str(copy)


@pytest.fixture(scope="session")
def synthesizer(steady_voice):
    from max3.perception.synthesis import Synthesizer

    return Synthesizer(Settings(models={"piper": steady_voice}), threads=1)


@pytest.fixture(scope="session")
def transcriber():
    from max3.perception.transcriber import Transcriber

    return Transcriber(Settings())
