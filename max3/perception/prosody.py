"""The energy and pitch of an utterance, by autocorrelation. It takes a few milliseconds."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from max3.events.emotion import Prosody
from max3.perception.audio import RATE, Samples

WINDOW, HOP, PADDED = 640, 480, 1024  # samples: 40 ms holds two periods of the deepest voice
LOWEST_HZ, HIGHEST_HZ = 60, 500
AUDIBLE = 0.01  # of the loudest frames' power
PERIODIC = 0.6  # the autocorrelation of a voiced frame at its period
OCTAVE = 0.9  # the shortest period that is this near the best is the true one, and the best a multiple of it
FEWEST_VOICED = 6  # frames
LONGEST_S = 10

_TAPER = np.hanning(WINDOW).astype(np.float32)


def _autocorrelation(frames: np.ndarray) -> np.ndarray:
    found = np.fft.irfft(np.abs(np.fft.rfft(frames, PADDED)) ** 2)[..., : RATE // LOWEST_HZ + 2]
    return np.asarray(found / (found[..., :1] + 1e-12))


def measure(audio: Samples) -> Prosody | None:
    """None unless there is enough of a voice in it."""
    if len(audio) < WINDOW:
        return None
    frames = sliding_window_view(audio[-LONGEST_S * RATE :].clip(-1, 1), WINDOW)[::HOP]
    frames = frames - frames.mean(axis=1, keepdims=True)
    power, shortest = (frames**2).mean(axis=1), RATE // HIGHEST_HZ
    likeness = (_autocorrelation(frames * _TAPER) / _autocorrelation(_TAPER))[:, shortest - 1 :]
    inner = likeness[:, 1:-1]
    peaks = np.where((inner >= likeness[:, :-2]) & (inner > likeness[:, 2:]), inner, 0)
    best = peaks.max(axis=1)
    is_voiced = (best >= PERIODIC) & (power > max(AUDIBLE * np.quantile(power, 0.95), 1e-10))
    if is_voiced.sum() < FEWEST_VOICED:
        return None
    periods = shortest + (peaks >= OCTAVE * best[:, None]).argmax(axis=1)[is_voiced]
    energy = 10 * np.log10(np.median(power[is_voiced]))
    return Prosody(energy_db=round(float(energy), 1), pitch_hz=round(float(RATE / np.median(periods)), 1))
