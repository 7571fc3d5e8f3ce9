import json
import sys

import numpy as np
import pytest

from max3.config.errors import MaxError
from max3.config.settings import Settings
from max3.perception.audio import RATE, Sound, silence
from max3.perception.speakers import encoder_model, enrolment, identify, load_encoder, matching

SENTENCE = "Yesterday we walked to the market, and bought some fresh bread for our lunch."
REQUEST = "Remind me to ring the vet tomorrow."
NOISE = np.random.default_rng(0).normal(0, 0.05, 3 * RATE).astype(np.float32)


@pytest.fixture(scope="module")
def encoder():
    return load_encoder(Settings(voice={"speaker_encoder": "resemblyzer"}))


@pytest.fixture(scope="module")
def prints(encoder, speak):
    return {name: enrolment(encoder, {"a": speak(SENTENCE, name)}, {}, ()) for name in ("john", "kristin")}


@pytest.mark.parametrize("name", ["john", "kristin"])
def test_a_member_is_recognised_however_loud(encoder, prints, speak, name):
    assert identify(encoder, speak(REQUEST, name) * 0.1, prints).speaker == name


def test_a_member_is_recognised_at_8_khz(encoder, prints, speak):
    narrow = Sound(Sound(speak(REQUEST, "kristin"), RATE).at(8000), 8000).at()
    assert identify(encoder, narrow, prints).speaker == "kristin"


def test_a_stranger_is_a_guest(encoder, prints, speak):
    verdict = identify(encoder, speak(REQUEST, "ljspeech"), prints)
    assert (verdict.speaker, verdict.why, verdict.close) == (None, matching.UNKNOWN, ())


def test_with_nobody_enrolled_everyone_is_a_guest(encoder, speak):
    assert identify(encoder, speak(REQUEST), {"john": ()}).why == matching.NOBODY


def test_too_little_speech_asks_for_more(encoder, prints, speak):
    for audio in (silence(0), silence(1), NOISE, speak(REQUEST)[: RATE // 3]):
        assert identify(encoder, audio, prints)[:2] == (None, matching.TOO_SHORT)


def test_two_members_who_sound_alike_are_left_to_sight(encoder, prints, speak):
    verdict = identify(encoder, speak(REQUEST), {**prints, "twin": prints["john"]})
    assert (verdict.speaker, set(verdict.close)) == (None, {"john", "twin"})


def test_what_another_voice_finishes_is_not_the_first_speakers(encoder, prints, speak):
    audio = np.concatenate([speak(SENTENCE), speak(REQUEST), speak(REQUEST, "ljspeech")[: round(1.1 * RATE)]])
    verdict = identify(encoder, audio, prints)
    assert (verdict.speaker, verdict.why, verdict.close) == (None, matching.SEVERAL, ())


def test_prints_are_few_and_short(prints):
    assert len(json.dumps(prints["john"])) < 7000


@pytest.mark.parametrize("clip", [silence(0), silence(3), NOISE], ids=["empty", "silent", "noise"])
def test_a_recording_without_speech_is_named(encoder, speak, clip):
    with pytest.raises(MaxError, match="too little speech in bad"):
        enrolment(encoder, {"good": speak(SENTENCE), "bad": clip}, {}, ())


def test_enrolment_takes_only_enough_of_one_new_voice(encoder, prints, speak):
    john, stranger = {"john": speak(SENTENCE)}, {"odd": speak(REQUEST, "ljspeech")}
    with pytest.raises(MaxError, match="Give a few sentences"):
        enrolment(encoder, {"a": speak(REQUEST)[:RATE]}, {}, ())
    with pytest.raises(MaxError, match="second voice in odd"):
        enrolment(encoder, john | stranger, {}, ())
    with pytest.raises(MaxError, match="sounds like john"):
        enrolment(encoder, john, prints, ())
    with pytest.raises(MaxError, match="voice forget"):
        enrolment(encoder, john, {}, prints["kristin"])


def test_only_ecapa_needs_fetching():
    assert encoder_model(Settings()).files == ("embedding_model.ckpt",)
    assert encoder_model(Settings(voice={"speaker_encoder": "resemblyzer"})) is None


@pytest.mark.filterwarnings("ignore")
def test_ecapa_embeds_as_speechbrains_own_pipeline_does(tmp_path, monkeypatch, prints, speak):
    import torch
    from speechbrain.lobes.features import Fbank
    from speechbrain.lobes.models.ECAPA_TDNN import ECAPA_TDNN
    from speechbrain.processing.features import InputNormalization

    torch.manual_seed(0)
    network = ECAPA_TDNN(80, channels=[32, 32, 32, 32, 96], attention_channels=8, res2net_scale=4, se_channels=8).eval()
    torch.save(network.state_dict(), tmp_path / "embedding_model.ckpt")
    monkeypatch.chdir(tmp_path)
    ecapa, audio = load_encoder(Settings(models={"ecapa": str(tmp_path)})), speak(REQUEST)
    features = InputNormalization(norm_type="sentence", std_norm=False)(Fbank(n_mels=80)(torch.tensor(audio)[None]))
    expected = torch.nn.functional.normalize(network(features).detach().flatten(), dim=0).numpy()
    assert ecapa.embed(audio) == pytest.approx(expected, abs=1e-5)
    assert identify(ecapa, audio, {"john": enrolment(ecapa, {"a": speak(SENTENCE)}, {}, ())}).speaker == "john"
    assert identify(ecapa, audio, prints).speaker is None  # they are another encoder's
    assert {getattr(module, "__file__", None) for module in sys.modules.copy().values()} > {None}  # as libraries do
    assert [path.name for path in tmp_path.iterdir()] == ["embedding_model.ckpt"]


@pytest.mark.parametrize("content", [None, b"not weights"])
def test_when_ecapa_does_not_load_the_other_encoder_is_offered(tmp_path, content):
    if content:
        (tmp_path / "embedding_model.ckpt").write_bytes(content)
    with pytest.raises(MaxError, match=r'embedding_model\.ckpt.*voice\.speaker_encoder = "resemblyzer"'):
        load_encoder(Settings(models={"ecapa": str(tmp_path)}))
