import numpy as np
import pytest

from max3.events.voice import Tuning
from max3.perception.audio import RATE, silence
from max3.perception.prosody import measure
from max3.perception.synthesis.delivery import STEPS, shaded

NOISE = np.random.default_rng(0).normal(0, 0.002, 3 * RATE).astype(np.float32)


def vowel(hertz, size):
    """Its second harmonic is the strongest, as a voice's often is."""
    turns = 2 * np.pi * hertz * np.arange(RATE) / RATE
    sound = size * sum(weight * np.sin(n * turns) for n, weight in enumerate([0.6, 1, 0.5, 0.3], 1))
    return np.concatenate([silence(1), sound, silence(1)]).astype(np.float32) + NOISE


@pytest.mark.parametrize("hertz", [85, 140, 220, 380])
def test_pitch_and_energy_are_those_of_the_voice_and_not_of_the_pauses(hertz):
    soft, loud = measure(vowel(hertz, 0.03)), measure(vowel(hertz, 0.3))
    assert [soft.pitch_hz, loud.pitch_hz] == pytest.approx([hertz] * 2, rel=0.03)
    assert loud.energy_db - soft.energy_db == pytest.approx(20, abs=0.5)


@pytest.mark.parametrize("audio", [silence(0), silence(1), 50 * NOISE])
def test_without_a_voice_there_is_no_measure(audio):
    assert measure(audio) is None


def test_a_tone_shades_a_members_own_tuning_within_its_limits():
    own = Tuning(speed=1.3, pitch=6, softness=1)
    assert shaded(own, "plain") == own
    assert 1 < shaded(own, "gentle").speed < own.speed
    assert all(Tuning(**shaded(own, tone).model_dump()) for tone in STEPS)
