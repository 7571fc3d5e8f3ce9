import numpy as np
import pytest
from scipy import signal

from max3.perception.audio import RATE, Sound, energy, silence
from max3.perception.echo import Echo
from max3.perception.playback import Playback
from max3.perception.sounds import wave
from max3.perception.vad import FRAME, speech_spans
from tests.samples.speech import spoken


def speech_heard(gain, ring, other=None, slip_ms=0):
    """When a voice is heard, in seconds from the start of MAX's second sentence. The streams slip just before it."""
    first, second = spoken("I'm listening.", "ljspeech"), spoken("An otter is a mammal with webbed feet.", "ljspeech")
    played = np.concatenate([wave(RATE), first, silence(0.4), second, silence(0.6)])
    played, start = played[: len(played) // FRAME * FRAME], len(wave(RATE)) + len(first) + round(0.4 * RATE)
    room = np.random.default_rng(0).normal(size=4000) * np.exp(-np.arange(4000) / 700) * ring
    heard = gain * signal.fftconvolve(played, np.concatenate([silence(0.12), [1], room]))[: len(played)]
    fine = np.roll(signal.resample(heard, 3 * len(heard)), round(48 * slip_ms))  # a device's samples are shorter
    heard[start - RATE // 10 :] = fine[::3][start - RATE // 10 :]
    if other is not None:
        heard[start + RATE // 2 :][: len(other)] += other
    echo, frames = Echo(), zip(heard.astype(np.float32).reshape(-1, FRAME), played.reshape(-1, FRAME), strict=True)
    strict = np.concatenate([echo.cancel(*pair).strict for pair in frames])
    return [(began - start) / RATE for began, _ in speech_spans(strict)]


@pytest.mark.parametrize(("gain", "ring"), [(0.5, 0), (1, 0.04), (0, 0)], ids=["dry", "ringing", "headphones"])
def test_it_hears_someone_over_max_and_never_max_itself(gain, ring):
    other = spoken("Hang on a moment.")
    assert speech_heard(gain, ring) == []
    assert 0.4 < speech_heard(gain, ring, other[np.argmax(np.abs(other) > 0.02) :])[0] < 0.7


@pytest.mark.parametrize("slip_ms", [-60, -4.52, 0.4, 40.04, 150])
@pytest.mark.parametrize(("gain", "ring"), [(1, 0), (1, 0.04)], ids=["dry", "ringing"])
def test_it_tells_them_apart_straight_after_the_streams_have_slipped(gain, ring, slip_ms):
    other = spoken("Hang on a moment.")
    assert speech_heard(gain, ring, slip_ms=slip_ms) == []
    assert 0.4 < speech_heard(gain, ring, other[np.argmax(np.abs(other) > 0.02) :], slip_ms)[0] < 0.8


@pytest.mark.parametrize("voice", ["john", "kristin", "ljspeech"])
def test_a_voice_over_maxs_is_not_taken_for_a_slip_and_stays_whole(voice):
    own = spoken("An otter is a mammal with webbed feet, and it lives by rivers and along coasts.", "ljspeech")
    other = spoken("No, that is not what I wanted to know at all.", voice)
    played = np.concatenate([wave(RATE), own, own])
    played = played[: len(played) // FRAME * FRAME]
    heard, echo = np.concatenate([silence(0.12), played])[: len(played)], Echo()
    heard[-len(other) :] += other
    frames = zip(heard.reshape(-1, FRAME), played.reshape(-1, FRAME), strict=True)
    whole = np.concatenate([echo.cancel(*pair).whole for pair in frames])
    assert energy(whole[-len(other) :] - other) < 0.05 * energy(other)


def test_held_sound_goes_on_where_it_stopped_and_cleared_sound_stays_away():
    playback, ramp = Playback(RATE), np.arange(2000, dtype=np.float32)
    playback.add(Sound(ramp, RATE), round_ := playback.round)
    playback.hold()
    playback.take(FRAME)  # it fades out
    assert not playback.take(FRAME).any()
    playback.release()
    assert playback.take(FRAME)[-1] < FRAME + 100
    playback.clear()
    assert not playback.add(Sound(ramp, RATE), round_)
    assert playback.is_empty
