from functools import cache

import numpy as np
import pytest

from max3.config.settings import Settings
from max3.events.voice import Tuning
from max3.perception.audio import Sound
from max3.perception.synthesis import Synthesizer, synthesizer
from max3.perception.synthesis.phrases import FIRST, SHORTEST, phrases

RATE = 22_050
WORDS = "Your garden is lovely."


@pytest.fixture(scope="module")
def synth(steady_voice):
    """It is repeatable, so each phrase is made once."""
    made = Synthesizer(Settings(models={"piper": steady_voice}), threads=1)
    voice = made._voice
    real, sounds = voice.phoneme_ids_to_audio, {}

    def once(ids, config):
        if (key := (*ids, config.length_scale)) not in sounds:
            sounds[key] = real(ids, config)
        return sounds[key]

    voice.phoneme_ids_to_audio = once
    return made


@pytest.fixture(scope="module")
def say(synth):
    return cache(lambda text=WORDS, **tuning: np.concatenate(list(synth.speak(text, Tuning(**tuning)))))


def notes(sound):
    """In Hz, for each loud frame."""
    frames = np.lib.stride_tricks.sliding_window_view(sound, 1024)[::256]
    frames = frames[frames.std(axis=1) > sound.std()]
    return RATE / (50 + np.fft.irfft(np.abs(np.fft.rfft(frames, 2048)) ** 2)[:, 50:300].argmax(axis=1))


def treble(sound):
    return np.diff(sound).std() / sound.std()


def test_whisper_hears_the_right_answer(say, transcriber):
    heard = transcriber.transcribe(Sound(say("Your code is 8352. It's 16:15."), RATE).at())
    assert "".join(filter(str.isdigit, heard)) == "8352415"


@pytest.mark.parametrize("speed", [0.5, 2])
def test_speed_leaves_the_pitch_alone(say, speed):
    assert len(say()) / len(say(speed=speed)) == pytest.approx(speed, rel=0.01)
    assert np.median(notes(say(speed=speed))) == pytest.approx(np.median(notes(say())), rel=0.05)


@pytest.mark.parametrize("pitch", [-6, 4])
def test_pitch_leaves_the_speed_alone(say, pitch):
    assert len(say(pitch=pitch)) == pytest.approx(len(say()), rel=0.01)
    assert 12 * np.log2(np.median(notes(say(pitch=pitch))) / np.median(notes(say()))) == pytest.approx(pitch, abs=0.7)


def test_softness_is_quieter_and_duller(say):
    assert say(softness=1).std() < 0.6 * say().std()
    assert treble(say(softness=1)) < 0.8 * treble(say())


def test_ease_lingers(say):
    assert len(say(ease=1)) > 1.03 * len(say())


def test_the_pause_comes_between_sentences_only(say):
    assert len(say(f"{WORDS} {WORDS}", pause=1.5)) == 2 * len(say()) + 1.5 * RATE


def test_reverb_rings_on_into_the_next_sentence(say):
    once, twice = say(reverb=1), say(f"{WORDS} {WORDS}", reverb=1, pause=0)
    tail = once[len(say()) :]
    assert tail[: RATE // 20].std() > 0.002
    assert twice[len(say()) :][:200] == pytest.approx(tail[:200] + once[:200], abs=1e-4)


def test_the_vocoder_has_one_note_and_the_chorus_other_voices(say):
    assert np.quantile(notes(say(effect="vocoder")), [0.2, 0.8]) == pytest.approx(110, abs=2)
    assert 0.5 < np.corrcoef(say(), say(effect="chorus"))[0, 1] < 0.95


@pytest.mark.parametrize("tuning", [{}, {"effect": "vocoder"}, {"effect": "chorus"}, {"reverb": 1, "pitch": 6}])
def test_it_is_evenly_loud_with_headroom_and_no_click(say, tuning):
    sound = say(**tuning)
    assert sound.dtype == np.float32
    assert 0.07 < sound.std() < 0.13
    assert np.abs(sound).max() <= 0.701
    assert np.abs(sound[[0, -1]]).max() < 1e-3


def test_a_sentence_is_made_only_when_it_is_asked_for(synth, monkeypatch):
    made = []
    monkeypatch.setattr(synthesizer.effects, "retimed", lambda sound, *_: made.append(sound) or sound)
    next(synth.speak(f"{WORDS} " * 50, Tuning()))
    assert len(made) == 1


def test_nothing_speakable_is_silent(synth):
    assert not list(synth.speak("… 😀", Tuning()))


def test_a_long_first_sentence_is_cut_at_a_clause():
    text = "A heron is a grey wading bird that stands very still in shallow water until a fish swims by."
    first, second, third = phrases([text, text])
    assert (first.text, second.text[:11]) == ("A heron is a grey wading bird,", "that stands")
    assert [each.opens_a_sentence for each in (first, second, third)] == [True, False, True]
    assert len(next(phrases(["la " * 200])).text) <= FIRST + SHORTEST
