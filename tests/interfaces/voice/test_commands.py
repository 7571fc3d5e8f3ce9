"""The voice commands, with the real engines, on a resident in this process."""

import json

import numpy as np
import pytest
import soundfile
from click.testing import CliRunner

from max3.config.errors import MaxError
from max3.interfaces.cli import cli
from max3.interfaces.voice import engines
from max3.perception.audio import RATE, Sound, read_audio, silence
from tests.samples.speech import spoken


@pytest.fixture
def run(resident, transcriber, synthesizer, monkeypatch):
    monkeypatch.setattr("max3.interfaces.cli.voice.connect", lambda user=None: resident)
    monkeypatch.setattr(engines, "Transcriber", lambda _: transcriber)  # loaded once, for speed
    monkeypatch.setattr(engines, "Synthesizer", lambda _: synthesizer)

    def command(*words):
        done = CliRunner().invoke(cli, ["voice", *map(str, words), "--json"], catch_exceptions=False)
        assert done.exit_code == 0, done.stderr
        return json.loads(done.stdout)

    return command


@pytest.fixture
def recorded(tmp_path):
    def record(sound, name="said.wav", rate=RATE, channels=1):
        soundfile.write(tmp_path / name, np.stack([Sound(sound, RATE).at(rate)] * channels, axis=1), rate)
        return tmp_path / name

    return record


def test_a_turn_is_answered_in_speech_and_what_came_before_the_wake_word_is_dropped(
    run, recorded, resident, transcriber, tmp_path
):
    sound = np.concatenate([spoken("My pin is a secret."), silence(1.5), spoken("Hey Max, what time is it?")])
    out = tmp_path / "out.wav"
    turn = run("turn", recorded(sound, "a.flac", 44_100, 2), "--out", out, "--user", "Ana", "--at", "2027-03-01T10:20")
    assert (turn["woke"], turn["speaker"], turn["transcript"].lower()) == (True, "ana", "what time is it?")
    assert "10:20" in turn["reply"]
    assert turn["first_audio_ms"] >= turn["stages_ms"]["wait"] >= 700
    assert "20" in transcriber.transcribe(read_audio(out))
    assert resident.events(types="emotion.voice.measured").num_rows == 1


def test_without_the_wake_word_or_any_speech_nothing_is_heard_or_logged(run, recorded, resident):
    turn = run("turn", recorded(spoken("My bike is in the shed.")), "--user", "ana")
    assert (turn["woke"], turn["transcript"], turn["reply"]) == (False, "", "")
    for nothing in (silence(0), silence(2)):
        assert run("turn", recorded(nothing), "--user", "ana", "--no-wake")["transcript"] == ""
    assert resident.members() == []


def test_a_voice_is_enrolled_identified_and_forgotten(run, recorded):
    sentences = ["The boiler is serviced every year in the autumn.", "Please add oranges and fresh bread to the list."]
    run("enroll", "Ben", *(recorded(spoken(text), f"{n}.wav") for n, text in enumerate(sentences)))
    asked = [
        recorded(spoken("Can you tell me where my passport is?", voice), f"{voice}.ogg")
        for voice in ("john", "kristin")
    ]
    assert [row["speaker"] for row in run("identify", *asked)["files"]] == ["ben", None]
    run("forget", "ben")
    assert [row["speaker"] for row in run("identify", *asked)["files"]] == [None, None]


def test_with_no_encoder_everyone_is_a_guest_and_is_told_why(run, recorded, resident, tmp_path):
    resident.settings = type(resident.settings)(models={"ecapa": str(tmp_path)})
    turn = run("turn", recorded(spoken("My bike is in the shed.")), "--no-wake")
    assert (turn["speaker"], turn["kind"]) == (None, "refusal")
    assert turn["reply"].startswith("I can't tell voices apart")


def test_tuning_changes_only_what_is_named_and_refuses_what_is_out_of_range(run):
    run("tune", "--speed", 1.3, "--wake-threshold", 0.4)
    assert {"speed": 1.3, "effect": "chorus", "wake_threshold": 0.4}.items() <= run(
        "tune", "--effect", "chorus"
    ).items()
    with pytest.raises(MaxError, match="pitch"):
        run("tune", "--pitch", 40)
    assert run("tune", "--reset")["speed"] == 1


@pytest.mark.parametrize(("out", "why"), [("said.wav", "overwrite"), ("nowhere/out.wav", "can't be written")])
def test_a_bad_place_for_the_reply_is_refused_before_the_turn(run, recorded, resident, tmp_path, out, why):
    with pytest.raises(MaxError, match=why):
        run("turn", recorded(spoken("My bike is in the shed.")), "--no-wake", "--user", "ana", "--out", tmp_path / out)
    assert resident.members() == []


def test_a_file_that_is_no_audio_and_a_missing_extra_each_give_one_line(run, tmp_path, monkeypatch):
    (tmp_path / "notes.wav").write_text("hello")
    with pytest.raises(MaxError, match="is not audio"):
        run("turn", tmp_path / "notes.wav")
    monkeypatch.setattr("max3.config.extras.find_spec", lambda _: None)
    with pytest.raises(MaxError, match="uv sync --inexact --extra voice"):
        run("devices")
