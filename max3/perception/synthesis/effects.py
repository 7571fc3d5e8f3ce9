"""What is done to the sound of a phrase after Piper has made it."""

import numpy as np
import soxr
from scipy import ndimage, signal

from max3.perception.audio import Samples

GRAIN_S, SEARCH_S = 0.03, 0.008  # a grain holds two periods of a low voice, and the search covers one
SOFT_HZ, SOFTEST_TREBLE = 1200, 0.25
CHORUS = ((0.017, 0.002, 0.9), (0.026, 0.003, 0.6))  # each copy's delay and sway in seconds, and its sways a second
CHORUS_LEVEL = 0.45
BUZZ_HZ, ENVELOPE_S = 110, 0.002  # the vocoder's one note; less of the cepstrum than any voice's period
SWEEP_S = 0.012  # over which each of its pulses is spread, as a sharp one would be all peak
ROOM_S, FIRST_ECHO_S, WETTEST = 0.6, 0.02, 0.5
DUCK_S = 0.02  # how gradually the level gives way to a peak


def retimed(samples: Samples, rate: int, speed: float, semitones: float) -> Samples:
    """Speed and pitch, each without the other. Piper's own length scale is far from proportional."""
    higher = 2 ** (semitones / 12)
    samples = samples if speed == higher else _stretched(samples, rate, higher / speed)
    return np.asarray(soxr.resample(samples, rate * higher, rate)) if semitones else samples


def _stretched(samples: Samples, rate: int, longer: float) -> Samples:
    """WSOLA: each grain is taken from near its place, where it best continues the wave of the one before."""
    hop, search, length = round(GRAIN_S * rate / 2), round(SEARCH_S * rate), round(len(samples) * longer)
    source, window = np.pad(samples, (hop + search, 8 * hop + search)), signal.get_window("hann", 2 * hop)
    made, follows = np.zeros(length + 3 * hop, np.float32), search
    for at in range(0, length + hop, hop):
        near = round(at / longer)
        fit = np.correlate(source[near : near + 2 * (search + hop)], source[follows : follows + 2 * hop])
        start = near + int(fit.argmax())
        made[at : at + 2 * hop] += window * source[start : start + 2 * hop]
        follows = start + hop
    return made[hop : hop + length]


def softened(samples: Samples, rate: int, softness: float) -> Samples:
    bass = signal.lfilter(*signal.butter(1, SOFT_HZ, fs=rate), samples)
    return np.asarray(bass + (samples - bass) * SOFTEST_TREBLE**softness, np.float32)


def chorus(samples: Samples, rate: int) -> Samples:
    at = np.arange(len(samples))
    delays = (rate * (delay + sway * np.sin(2 * np.pi * hz * at / rate)) for delay, sway, hz in CHORUS)
    return np.asarray(samples + CHORUS_LEVEL * sum(np.interp(at - delay, at, samples) for delay in delays), np.float32)


def vocoder(samples: Samples, rate: int) -> Samples:
    """The shape of the mouth, moment by moment, on a buzz of one note."""
    period, size, kept = round(rate / BUZZ_HZ), 512, round(ENVELOPE_S * rate)
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples, size // 2), size)[::period]
    spectra = np.abs(np.fft.rfft(frames * np.hanning(size)))
    cepstra = np.fft.irfft(np.log(spectra + 1e-6))
    # Folding the cepstrum gives the causal response, which rings after each pulse as a throat does.
    shapes = np.exp(np.fft.rfft(cepstra[:, :kept] * np.r_[1, np.full(kept - 1, 2)], size))
    shapes[:, :2] = 0  # pulses that all push one way would leave an offset
    shapes *= (np.linalg.norm(spectra, axis=1) / np.linalg.norm(shapes, axis=1))[:, None]
    shapes *= np.exp(-1j * np.pi * SWEEP_S * rate * np.linspace(0, 1, size // 2 + 1) ** 1.3)
    made = np.zeros(len(samples) + size, np.float32)
    for count, ring in enumerate(np.fft.irfft(shapes)):
        made[count * period : count * period + size] += ring
    return made[: len(samples)]


def reverberated(samples: Samples, rate: int, reverb: float) -> Samples:
    """Longer than it was, by the time that the room takes to fall silent."""
    at = np.arange(round(ROOM_S * (1 + reverb) / 2 * rate))
    room = np.random.default_rng(0).standard_normal(len(at)) * 1000 ** (-at / len(at)) * (at > FIRST_ECHO_S * rate)
    room *= WETTEST * reverb / np.linalg.norm(room)
    room[0] = 1
    return np.asarray(signal.fftconvolve(samples, room), np.float32)


def limited(samples: Samples, rate: int, peak: float) -> Samples:
    """Turned down around each peak alone, so that one loud vowel doesn't make the whole phrase quiet."""
    size = round(DUCK_S * rate) | 1
    allowed = ndimage.minimum_filter1d(peak / np.maximum(np.abs(samples), peak), size)
    return np.asarray(samples * ndimage.uniform_filter1d(allowed, size), np.float32)
