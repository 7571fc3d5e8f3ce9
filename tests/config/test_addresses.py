import pytest

from max3.config.errors import MaxError
from max3.config.home import Home
from max3.config.settings import Llm, load_settings


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("localhost:11434", "http://localhost:11434/v1"),
        (" HTTP://LocalHost:11434/api/chat ", "http://localhost:11434/v1"),
        ("http://0.0.0.0:8080/", "http://127.0.0.1:8080/v1"),
        ("http://127.0.0.1:8080/v1/chat/completions", "http://127.0.0.1:8080/v1"),
        ("https://[::1]/api/v1/", "https://[::1]/api/v1"),
        ("http://127.0.0.1:12434/engines", "http://127.0.0.1:12434/engines/v1"),
    ],
)
def test_an_address_is_taken_as_people_type_it(typed, url):
    assert Llm(url=typed).url == url


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ('llm.url = "study.invalid:11434"', "llm.url: that is another machine"),
        ('llm.fallback_url = "http://localhost.invalid"', "another machine"),
        ('llm.judge_url = "localhost:1"', "needs llm.judge"),
        ('llm.url = "http://ana:sk-private@localhost"', "no password"),
        ('llm.url = "localhost:port"', "give an address"),
        ('llm.url = "ftp://localhost"', "give an address"),
        ('llm.url = ""', "give an address"),
        ('llm.model = "gpt-oss:120b-cloud"', "in its cloud"),
        ("cloud.enabled = true", "needs cloud.model"),
        ('cloud.url = "http://far.invalid"', "needs https"),
        ('cloud.key_variable = "sk-private"', "cloud.key_variable"),
    ],
)
def test_a_bad_one_is_refused_without_being_quoted(tmp_path, toml, cause):
    home = Home(tmp_path)
    home.config.write_text(toml)
    with pytest.raises(MaxError, match=cause) as raised:
        load_settings(home)
    assert "sk-private" not in str(raised.value)


def test_another_machine_is_taken_once_it_is_marked_as_ones_own():
    assert Llm(url="study.invalid", own_machine=True).url == "http://study.invalid/v1"
