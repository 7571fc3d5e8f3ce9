"""MAX's own sounds, made rather than recorded."""

import numpy as np
from scipy import signal

from max3.perception.audio import Samples

NOTE_S, WAVE_S = 0.07, 2.5


def _notes(rate: int, *pitches: float, seconds: float = NOTE_S, level: float = 0.12) -> Samples:
    time = np.arange(round(seconds * rate)) / rate
    envelope = level * signal.windows.tukey(len(time), 0.2) * np.exp(-2 * time / seconds)
    return np.asarray(
        np.concatenate([envelope * np.sin(2 * np.pi * pitch * time) for pitch in pitches]).astype(np.float32)
    )


def chime(rate: int) -> Samples:
    """Short and soft, as the request may already have begun."""
    return _notes(rate, 1319, 1760)


def bell(rate: int) -> Samples:
    """Before an announcement."""
    return np.tile(_notes(rate, 880, 1109, 1319, seconds=0.2, level=0.4), 2)


def wave(rate: int) -> Samples:
    """Like one on a shore. It holds every pitch, so the echo filter learns the room from it sooner than from speech."""
    noise = signal.lfilter(*signal.butter(1, 300, fs=rate), np.random.default_rng(0).normal(size=round(WAVE_S * rate)))
    return np.asarray(0.05 * noise / noise.std() * signal.windows.tukey(len(noise), 0.5), np.float32)
