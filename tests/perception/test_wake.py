import json

import numpy as np
import pytest
import soundfile
from click.testing import CliRunner

from max3.config.errors import MaxError
from max3.interfaces.cli import wake as commands
from max3.perception.audio import RATE, silence
from max3.perception.wake import WakeWord, head, training, without_phrase
from max3.perception.wake.features import HOP, SPAN, embed
from max3.perception.wake.phrase import checked

SMALL = training.Recipe(
    [["en_US-john-medium", "en_US-kristin-medium"]], blends=1, sayings=12, near_misses=3, talk=6, scenes=12, steps=120
)


@pytest.fixture(autouse=True)
def made(tmp_path, monkeypatch):
    """In place of this machine's own heads and settings."""
    for module in (head, commands):
        monkeypatch.setattr(module, "made_models", lambda kind: tmp_path)
    monkeypatch.setenv("MAX3_HOME", str(tmp_path / "home"))
    return tmp_path


@pytest.fixture
def run(transcriber, monkeypatch):
    monkeypatch.setattr("max3.perception.transcriber.Transcriber", lambda settings: transcriber)
    return lambda command, *given: CliRunner().invoke(command, [*map(str, given)], catch_exceptions=False)


@pytest.fixture
def wake(transcriber):
    return WakeWord("Hey,  MAX!", transcriber)


def written(path, audio):
    soundfile.write(path, audio, RATE)
    return path


def test_a_stream_wakes_once_and_before_the_request_is_over(wake, speak):
    request = speak("hey max what time is it")
    stream = np.concatenate([silence(2), request, silence(1)])
    stream += np.random.default_rng(0).normal(0, 0.01, len(stream))
    heard = [(at + 512, found) for at in range(0, len(stream), 512) if (found := wake.hear(stream[at : at + 512]))]
    ((at, found),) = heard
    assert at < 2 * RATE + len(request)
    assert 0.7 < at / RATE - found.began_s <= 2
    assert wake.threshold < found.score < 1


def test_near_misses_do_not_wake_it(wake, speak):
    misses = ("Max.", "Hey Mike.", "Relax.", "Hey Alex.", "The tax.", "I gave Max a book.")
    assert [text for text in misses if wake.count(speak(text, "kristin"))] == []


def test_a_reset_forgets_and_a_higher_threshold_refuses(wake, speak):
    said = speak("Hey Max.")
    assert wake.hear(said[: len(said) * 2 // 3]) is None
    wake.reset()
    assert wake.hear(np.concatenate([said[len(said) * 2 // 3 :], silence(1)])) is None
    wake.threshold = 0.9999
    assert wake.count(said) == 0


def test_the_command_counts_each_file_to_its_very_ends(run, speak, made):
    said = speak("Hey Max.")
    clips = {"twice": np.concatenate([said, silence(0.5), said]), "empty": silence(0)}
    paths = [written(made / f"{name}.wav", audio) for name, audio in clips.items()]
    found = json.loads(run(commands.wake, *paths, "--json").stdout)
    assert found == {"files": [{"path": str(paths[0]), "detections": 2}, {"path": str(paths[1]), "detections": 0}]}


def test_a_trained_phrase_is_heard_in_another_voice(run, transcriber, speak, made, monkeypatch):
    with pytest.raises(MaxError, match="max3 voice train-wake 'blue garden'"):
        WakeWord("Blue garden", transcriber)
    monkeypatch.setattr(training, "Recipe", lambda: SMALL)
    recording = written(made / "mine.wav", speak("Blue garden."))
    result = run(commands.train_wake, "Blue, Garden", "--recording", recording)
    assert 'wake_phrase = "blue garden"' in result.stdout
    assert "Training" in result.stderr
    wake = WakeWord("bluegarden", transcriber)
    assert [wake.count(speak(text, "ljspeech")) for text in ("Blue garden.", "Hey Max.")] == [1, 0]


def test_a_head_trained_here_comes_before_the_shipped_one(made):
    path = head.find_head("hey max")._replace(gate=7.0).save(made)
    assert head.find_head("hey max").gate == 7
    path.write_bytes(path.read_bytes()[:1000])
    with pytest.raises(MaxError, match=r"damaged.*train-wake"):
        head.find_head("hey max")


def test_a_recording_must_hold_one_short_saying(speak, made):
    with pytest.raises(MaxError, match="no speech"):
        training.read_recording(written(made / "quiet.wav", silence(1)))
    said = speak("Hey Max.")
    with pytest.raises(MaxError, match="more than a wake phrase"):
        training.read_recording(written(made / "long.wav", np.concatenate([said, silence(3), said])))


def test_a_clip_is_embedded_as_its_windows_are():
    audio = np.random.default_rng(0).normal(0, 0.1, SPAN + 3 * HOP).astype(np.float32)
    np.testing.assert_allclose(embed(audio)[3:], embed(audio[3 * HOP :]), atol=1e-3)


@pytest.mark.parametrize(
    ("phrase", "why"),
    [
        ("", "no words"),
        ("?! …", "no words"),
        ("xkcdq", "pronounce"),
        ("你好", "pronounce"),
        ("oh", "too short"),
        ("please wake up and listen to me right now", "too long"),
        ("a" * 5000, "too long"),
    ],
    ids=lambda value: value[:12],
)
def test_a_phrase_that_cannot_be_learned_is_refused(phrase, why):
    with pytest.raises(MaxError, match=why):
        checked(phrase)


@pytest.mark.parametrize(
    ("transcript", "rest"),
    [
        ("Hey, Macs, what time is it?", "what time is it?"),
        ("A Max what time is it", "what time is it"),
        ("Hi Max.", ""),
        ("Max, stop.", "stop."),
        ("So, um, hey Max - call Max.", "call Max."),
        ("Hey Max, -5 plus 2", "-5 plus 2"),
        *((text, text) for text in ("", "Max is my dog.", "My son is Max.", "Hey, what time is it?", "Pay my tax.")),
    ],
)
def test_the_phrase_is_dropped_however_it_is_spelt(transcript, rest):
    assert without_phrase(transcript, "hey max") == rest
