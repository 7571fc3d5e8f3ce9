import os

import pytest

from max3.config.errors import MaxError
from max3.config.home import Home
from max3.config.settings import load_settings


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("MAX3_")]:
        monkeypatch.delenv(name)
    return Home(tmp_path)


def test_by_default_it_loads_the_starter_and_exports_nothing(home, monkeypatch):
    monkeypatch.setenv("LOGNAME", "ana")
    settings = load_settings(home)
    assert (settings.household.member, settings.knowledge.starter, settings.telemetry.endpoint) == ("ana", True, None)


def test_the_environment_wins_over_the_file_key_by_key(home, monkeypatch):
    home.config.write_text('\ufeff[models]\nembedder = "a/b"\nembedder_file = "c.onnx"\n', "utf-8")
    monkeypatch.setenv("MAX3_MODELS__EMBEDDER", "x/y")
    models = load_settings(home).models
    assert (models.embedder, models.embedder_file) == ("x/y", "c.onnx")


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("MAX3_KNOWLEDGE__STARTER", "perhaps", "boolean"),
        ("MAX3_KNOWLEDGE__STARTRE", "false", "no such setting"),
        ("MAX3_KNOWLEGE__STARTER", "false", "no such section"),
        ("MAX3_LOG__SEGMENT_BYTES", "1", "4096"),
        ("MAX3_TELEMETRY__ENDPOINT", "localhost", "http"),
        ("MAX3_GRAPH", "kuzu", "MAX3_<SECTION>__<KEY>"),
    ],
)
def test_a_bad_variable_is_named(home, monkeypatch, name, value, cause):
    monkeypatch.setenv(name, value)
    with pytest.raises(MaxError, match=cause) as raised:
        load_settings(home)
    assert name.removeprefix("MAX3_") in str(raised.value).upper()


@pytest.mark.parametrize(
    "content",
    [b"[knowledge", b"\xff\xfe", b"[graph]\nengine = 3", b"[nonsense]\na = 1", b"log = 3", b'_env_prefix = "X"'],
)
def test_a_bad_file_is_named_in_one_line(home, content):
    home.config.write_bytes(content)
    with pytest.raises(MaxError, match=r"^[^\n]*config\.toml[^\n]*$"):
        load_settings(home)


def test_an_account_without_a_name_still_has_a_member(home, monkeypatch):
    for name in ("LOGNAME", "USER", "LNAME", "USERNAME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(os, "getuid", lambda: 987654)
    assert load_settings(home).household.member == "987654"
