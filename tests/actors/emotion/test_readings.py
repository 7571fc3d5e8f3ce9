import json

import numpy as np
import pytest
from click.testing import CliRunner

from max3.actors.emotion.reader import Reader
from max3.actors.emotion.shades import PLUTCHIK
from max3.actors.requests import Remove
from max3.config.errors import MaxError
from max3.events.envelope import new_id
from max3.interfaces.cli import emotion as commands
from tests.interfaces.local import opened, resident_of

PLAIN_CASES = {
    "I am delighted with the new garden": "joy",
    "I'm so sad that they are leaving": "sadness",
    "I'm terrified of what they will say": "fear",
    "that idiot makes me so angry": "anger",
    "the smell was disgusting": "disgust",
    "wow, I never expected that": "surprise",
    "the ladder is in the shed": "neutral",
}
SAID, PARAPHRASE, OTHER = "my mother is coming to stay", "mum is coming to stay with us", "the ladder is in the shed"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with opened(tmp_path_factory.mktemp("emotion") / "home") as household:
        yield household


@pytest.fixture
def feel(shared):
    return resident_of(shared, "ana").emotion.feel


def test_each_label_is_read_and_nothing_is_logged(shared, feel):
    before = shared.events()
    assert {text: feel(text).label for text in PLAIN_CASES} == PLAIN_CASES
    assert shared.events() == before


def test_negation_turns_joy_and_takes_away_sadness(feel):
    assert feel("I'm not happy with the tiles").label != "joy"
    assert feel("I'm not happy with the tiles").valence < 0 < feel("I'm happy with the tiles").valence
    assert feel("I'm not sad").valence > feel("I'm sad").valence + 0.3


@pytest.mark.parametrize("word", ["sad", "happy", "worried", "annoyed"])
def test_so_very_is_stronger_than_a_bit(feel, word):
    weak, strong = feel(f"I'm a bit {word}"), feel(f"I'm so very {word}")
    assert weak.intensity < strong.intensity
    assert abs(weak.valence) < abs(strong.valence)


@pytest.mark.parametrize("embed", [None, lambda text: np.ones(384) / 384**0.5, lambda text: np.ones(9) / 3])
def test_with_no_embedder_or_another_it_reads_and_learns_by_words(embed):
    reader = Reader(embed)
    assert {text: reader.read(reader.see(text)).label for text in PLAIN_CASES} == PLAIN_CASES
    own = reader.taught([(reader.see(SAID), "fear")])
    reading = reader.read(reader.see("mother is coming to stay again"), own)
    assert (reading.label, reading.basis) == ("fear", "words")


@pytest.mark.parametrize("text", ["?", "😭😭", "猫", "\0", "no " * 3000])
def test_any_text_has_a_reading(feel, text):
    assert -1 <= feel(text).valence <= 1


def test_a_correction_is_one_members_and_reaches_only_similar_sentences(household):
    emotion = resident_of(household, "ana").emotion
    usual = [emotion.feel(text) for text in (PARAPHRASE, OTHER)]
    assert emotion.correct(SAID, "Worried").shade == "nervousness"
    taught = emotion.feel(PARAPHRASE)
    assert (taught.label, taught.corrected) == ("fear", True)
    assert [emotion.feel(PARAPHRASE, user="ben"), emotion.feel(OTHER)] == usual
    household.restart()
    assert emotion.feel(PARAPHRASE) == taught
    assert emotion.correct(SAID, "joy").label == "joy"
    assert not any(b"coming to stay" in file.read_bytes() for file in household.home.root.rglob("*") if file.is_file())
    household.call("orchestrator", "membership.remove", Remove(user="ana", correlation_id=new_id()))
    assert not any(own.net or own.seen for own in household.followers["emotion"].catch_up()._members.values())
    assert emotion.feel(PARAPHRASE) == usual[0]


@pytest.mark.parametrize(("feeling", "user", "why"), [("purple", "cy", "no feeling called"), ("joy", "guest", "guest")])
def test_a_bad_correction_is_refused_and_makes_no_member(shared, feeling, user, why):
    with pytest.raises(MaxError, match=why):
        resident_of(shared, user).emotion.correct(SAID, feeling)
    assert shared.call("orchestrator", "roster.members") == []


def test_the_command_draws_the_wheel_and_a_batch_outlives_a_bad_line(shared, monkeypatch):
    monkeypatch.setattr(commands, "connect", lambda user: resident_of(shared, user))
    shown = CliRunner().invoke(commands.feel, ["I'm", "so", "happy"]).stdout
    assert shown.startswith("joy")
    assert all(name in shown for name in PLUTCHIK)
    lines = ['{"text": "I am so sad"}', "[]", '{"text": " "}', "", '{"text": 3}', '{"text": "I love it", "user": "bo"}']
    done = CliRunner().invoke(commands.feel, ["--batch"], input="\n".join(lines))
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [reply.get("label") for reply in replies] == ["sadness", None, None, None, "joy"]
    assert "3 failed, the first on line 2" in str(done.exception)
