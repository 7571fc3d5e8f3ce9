from concurrent.futures import ThreadPoolExecutor

import ctranslate2
import numpy as np
import pytest
import soundfile

from max3.config.errors import MaxError
from max3.config.settings import Settings
from max3.perception import transcriber as module
from max3.perception.audio import RATE, Sound, read_audio, silence
from max3.perception.pieces import LONGEST_PIECE_S, levelled, pieces
from max3.perception.readings import Reading, are_evident, likeliest, once
from max3.perception.transcriber import Transcriber
from max3.perception.usage import Usage, plain_words
from max3.perception.whisper import whisper_folder

SAID = "Where did I put the spare key?"
TIME = np.arange(2 * RATE) / RATE
HUM = sum(np.sin(2 * np.pi * 50 * n * TIME) / n for n in range(1, 12)).astype(np.float32) / 10


@pytest.fixture(scope="module")
def usage():
    return Usage.shipped()


def test_formats_rates_and_threads_make_no_difference(transcriber, speak, tmp_path):
    files = {"a.wav": 8000, "b.flac": 44_100, "c.mp3": 48_000, "d.ogg": 16_000}
    for name, rate in files.items():
        soundfile.write(tmp_path / name, np.tile(Sound(speak(SAID), RATE).at(rate)[:, None], 2), rate)
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(lambda name: transcriber.transcribe(read_audio(tmp_path / name)), files)) == {SAID}


@pytest.mark.parametrize("word", ["yes", "no"])
def test_one_quiet_word_is_heard(transcriber, speak, word):
    assert plain_words(transcriber.transcribe(speak(f"{word}.") / 100, ["Ana", "Ben"])) == [word]


def test_a_name_that_is_given_is_spelt_so(transcriber, speak):
    assert "Kathryn" not in transcriber.transcribe(speak("Where does Catherine live?"))
    assert "Kathryn" in transcriber.transcribe(speak("Where does Catherine live?"), ["Ana", "Kathryn"])


def test_noise_has_no_words(transcriber):
    random = np.random.default_rng(0)
    hiss, clicks = random.normal(0, 0.1, len(TIME)), random.random(len(TIME)) < 0.0005
    for noise in (silence(0), silence(2), HUM, hiss, clicks, TIME * np.nan):
        assert transcriber.transcribe(noise.astype(np.float32), ["Ana", "Ben"]) == ""
    assert not transcriber.readings(levelled(HUM[:6000]), ["Ana", "Ben"])  # had the VAD let it through


def test_a_long_recording_loses_only_its_long_pauses(speak):
    speech = np.tile(np.concatenate([speak(SAID), silence(0.3)]), 15)
    found = list(pieces(np.concatenate([speech, silence(8), speech])))
    assert max(map(len, found)) <= LONGEST_PIECE_S * RATE
    assert sum(map(len, found)) < 2 * len(speech) + 2 * RATE
    assert sum(np.square(piece).sum() for piece in found) == pytest.approx(2 * np.square(speech).sum(), rel=0.01)
    assert all(np.abs(piece[-160:]).max() < 0.02 for piece in found)


def test_what_people_say_wins_a_close_call_but_not_by_dropping_words(usage):
    assert likeliest([Reading("In a nurse.", -1, 4), Reading("I'm a nurse.", -2, 5)], usage) == "I'm a nurse."
    whole = Reading("Remind me at 5 to worm the ferrets.", -1.5, 11)
    assert likeliest([whole, Reading("Remind me at 5.", -3, 5)], usage) == whole.text


def test_hard_words_do_not_cut_a_sentence_short(usage):
    whole = Reading("Can you put harissa, zatter and labna on the shopping list?", -7.9, 16)
    assert likeliest([Reading("Thank you.", -5.7, 3), Reading("Can", -6.5, 1), whole], usage) == whole.text


def test_a_sure_sentence_is_no_noise_even_when_its_first_word_alone_is_likelier():
    stub, whole = Reading("and", -4.2, 1), Reading("And keep what you tell me, then how do you know that?", -4.5, 14)
    assert are_evident([stub, whole], [])
    assert not are_evident([stub, whole._replace(log_chance=-12)], [])
    assert not are_evident([Reading("Ana, Ben, Cora.", -1, 6)], ["Ana", "Ben", "Cora"])


def test_usage_chooses_no_number_and_turns_no_refusal_into_consent(usage):
    assert likeliest([Reading("In 19 minutes.", -1, 4), Reading("In 10 minutes.", -1.1, 4)], usage) == "In 19 minutes."
    assert likeliest([Reading("Nah.", -1, 2), Reading("Yes.", -1.1, 2)], usage) == "Nah."
    assert likeliest([Reading("Yeah.", -4.3, 2), Reading("Nice.", -4.8, 2)], usage) == ""


def test_made_up_repeats_go():
    assert once("Where's my diary? Where's my diary?", is_cut=False) == "Where's my diary?"
    assert once("Call the vet and the and the and the and", is_cut=True) == "Call the vet and the"
    assert once("My code is 7 7 7 7.", is_cut=False) == "My code is 7 7 7 7."


@pytest.mark.parametrize("damaged", ["model.bin", "tokenizer.json"])
def test_a_damaged_model_is_one_line(tmp_path, damaged):
    for file in whisper_folder(Settings()).iterdir():
        (tmp_path / file.name).write_bytes(b"damaged") if file.name == damaged else (tmp_path / file.name).symlink_to(
            file
        )
    with pytest.raises(MaxError, match=r"^[^\n]*doesn't load[^\n]*models fetch --voice`\.$"):
        Transcriber(Settings(models={"whisper": str(tmp_path)}))


@pytest.mark.skipif(ctranslate2.get_cuda_device_count() > 0, reason="it needs a GPU that doesn't work")
def test_an_unusable_gpu_is_an_error_only_if_it_was_asked_for(monkeypatch, capsys):
    models = {"whisper": str(whisper_folder(Settings()))}
    with pytest.raises(MaxError, match=r"can't use the GPU.*voice\.device"):
        Transcriber(Settings(models=models, voice={"device": "cuda"}))
    monkeypatch.setattr(module, "device", lambda settings: settings.voice.device.replace("auto", "cuda"))
    assert Transcriber(Settings(models=models)).model.model.device == "cpu"
    assert "Using the CPU" in capsys.readouterr().err
