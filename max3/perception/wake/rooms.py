"""Make clean synthetic speech sound like other people, in real rooms, through cheap microphones."""

import numpy as np
import soxr
from scipy import fft, signal

from max3.perception.audio import RATE, Samples
from max3.perception.wake.cast import Take

WARP = (0.84, 1.22)  # of pitch and formants together: from a large man to a child
SNR_DB = (2, 40)
LEVEL_DB = (-46, -14)  # of the speech, below full scale


def loudness(audio: Samples) -> float:
    return float(np.sqrt(np.mean(np.square(audio)))) + 1e-9


def warped(take: Take, random: np.random.Generator) -> Take:
    """At about unit loudness."""
    factor = random.uniform(*WARP)
    samples = soxr.resample(take.samples, RATE * factor, RATE, "LQ")
    gain = random.uniform(0.6, 1.4) / loudness(take.samples[take.start : take.end])
    return Take(samples * np.float32(gain), round(take.start / factor), round(take.end / factor))


def in_a_room(speech: Samples, babble: Samples, random: np.random.Generator) -> Samples:
    """`speech` is at unit loudness, and `babble` is as long."""
    if random.random() < 0.6:
        speech = signal.oaconvolve(speech, _echoes(random))[: len(speech)]
    noise = _noise(len(speech), random)
    if random.random() < 0.3:
        noise = 0.3 * noise + 0.6 * babble / loudness(babble)
    mixed = speech + noise * _gain(-random.uniform(*SNR_DB))
    heard = signal.oaconvolve(mixed, _microphone(random), "same")
    heard *= _gain(random.uniform(*LEVEL_DB)) * loudness(mixed) / loudness(heard)
    return np.asarray(np.clip(heard, -1, 1), np.float32)


def _gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def _echoes(random: np.random.Generator) -> Samples:
    length = round(random.uniform(0.1, 0.7) * RATE)  # until they have fallen by 60 dB
    tail = random.standard_normal(length) * np.logspace(0, -3, length)
    tail *= _gain(random.uniform(-14, 4)) / np.linalg.norm(tail)
    tail[0] = 1
    return np.asarray(tail / np.linalg.norm(tail), np.float32)


def _curve(hertz: Samples, spread_db: float, random: np.random.Generator) -> Samples:
    """A smooth random gain for each frequency."""
    knots = np.geomspace(60, RATE / 2, 10)
    return np.asarray(10 ** (np.interp(hertz, knots, random.normal(0, spread_db, len(knots))) / 20), np.float32)


def _noise(length: int, random: np.random.Generator) -> Samples:
    """Between white and brown; steady, or swelling and clattering."""
    size = fft.next_fast_len(length, real=True)
    hertz = fft.rfftfreq(size, 1 / RATE).astype(np.float32)
    shape = _curve(hertz, 5, random) / np.maximum(hertz, 60) ** np.float32(random.uniform(0, 1))
    noise = fft.irfft(fft.rfft(random.standard_normal(size, np.float32)) * shape, size)[:length]
    if random.random() < 0.4:
        swell = random.normal(0, 0.8, round(length / RATE * random.uniform(1, 15)) + 2)
        noise *= np.exp(np.interp(np.linspace(0, len(swell) - 1, length), np.arange(len(swell)), swell))
    return np.asarray(noise / loudness(noise), np.float32)


def _microphone(random: np.random.Generator) -> Samples:
    hertz = np.linspace(0, RATE / 2, 129, dtype=np.float32)
    gains = _curve(hertz, 4, random)
    if random.random() < 0.3:
        gains[hertz > random.uniform(3400, 7500)] = 0.003
    if random.random() < 0.3:
        gains[hertz < random.uniform(100, 400)] = 0.05
    return np.asarray(signal.firwin2(255, hertz, gains, fs=RATE), np.float32)
