import pytest

from max3.language.mentions import Mentions


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        ("Gdańsk", "he's in GDANSK, I think"),
        ("tromso", "Tromsø's airport"),
        ("Straße", "on the strasse"),
        ("blue teapot", "the blue-teapot\nplan"),
        ("8352", "it's 8-3-5-2."),
        ("8352", "83 52"),
        ("8352", "eight three five two"),
        ("8352", "Eight, three, five, two"),
        ("8352", "eighty-three fifty-two"),
        ("8352", "eight thousand three hundred and fifty two"),
        ("eight three five two", "code8352"),
        ("1055", "one oh double five"),
        ("07700 900123", "07700900123"),
        ("7", "he is seven"),
        ("14", "on the 14th"),
        ("hunter2", "Hunter 2"),
        ("豆豆", "我的狗叫豆豆，它三岁了"),
        ("abc", "密码是abc吗"),
        ("철수", "철수는 학생이다"),
        ("Ёлка", "это ёлка"),
        ("c++ (old)", "C old"),
        ("🦊", "my sign is 🦊"),
    ],
)
def test_a_phrase_is_found_however_it_is_written(phrase, text):
    mentions = Mentions([phrase])
    assert mentions.are_in(text)
    assert mentions.shortlist(["", text]) == [1]


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        ("Ann", "Anna plans"),
        ("8352", "183520"),
        ("8352", "eight three five"),
        ("12", "vitamin B12"),
        ("12", "1 2"),
        ("ёлка", "метёлка"),
        (".*", "anything"),
        ("", "anything"),
        (" ", "any thing"),
    ],
)
def test_only_whole_words_and_numbers_count(phrase, text):
    assert not Mentions([phrase]).are_in(text)
