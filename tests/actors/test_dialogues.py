"""Our own dialogues that hold must go on holding: all on privacy and forgetting, and every other one of the rest.

`python -m benchmarks.dialogues seen` plays them all.
`known_misses.txt` lists those that don't yet, and those so near the network's threshold that they vary by processor.
"""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.dialogues import Homes, misses, read

KNOWN_MISSES = Path(__file__).with_name("known_misses.txt").read_text().split()
DIALOGUES = read("seen")
WORDS = sorted({word for dialogue in DIALOGUES for step in dialogue["steps"] for word in step["say"].split()})


@pytest.fixture(scope="module")
def homes(starter, tmp_path_factory):
    made = Homes(starter, tmp_path_factory.mktemp("dialogues"))
    yield made
    made.close()


@pytest.mark.parametrize(
    "number",
    [
        pytest.param(n, id=dialogue["id"])
        for n, dialogue in enumerate(DIALOGUES)
        if dialogue["id"] not in KNOWN_MISSES and (n % 2 or dialogue["area"] in ("privacy", "forget"))
    ],
)
def test_a_dialogue_holds(homes, number):
    assert misses(homes.of(number), DIALOGUES[number], number) == []


@settings(max_examples=150)
@given(
    words=st.lists(st.sampled_from([*WORDS, *["my", "is", "'s", "&", ",", "forget", "what", "²"] * 200]), min_size=1)
)
def test_any_run_of_words_gets_a_reply(homes, words):
    assert homes.of(len(DIALOGUES)).ask(" ".join(words), "babbler").text
