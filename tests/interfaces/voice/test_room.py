"""`max3 listen` as a household meets it: the real command, sound server, engines and resident."""

import json
import shutil

import pytest

from tests.interfaces.place import contents, eventually
from tests.interfaces.voice.room import Room, hurry, lines_of
from tests.samples.speech import spoken

pytestmark = pytest.mark.skipif(not shutil.which("pulseaudio"), reason="`.ci/run` names the packages that it needs")
AUDIO = (b"RIFF", b"fLaC", b"OggS")
LAST_WORDS_S = 0.7  # longer than its pauses, so that silence then means that it has given way


def test_it_wakes_is_told_answers_is_interrupted_and_outlives_its_device(place, transcriber, steady_voice):
    place.env |= {"MAX3_VOICE__FOLLOW_UP_S": "30"}
    with Room() as room:
        process = place.begin("listen", "--user", "ana", "--json", MAX3_MODELS__PIPER=steady_voice, **room.env)
        hurry(process)
        turns, notes = lines_of(process.stdout), lines_of(process.stderr)

        def await_note(part, count=1):
            eventually(lambda: sum(part in note for note in notes) >= count or process.poll() is not None)
            assert process.poll() is None, notes

        def turn(text):
            before = len(turns)
            _, ended = room.say(spoken(text))
            eventually(lambda: len(turns) > before)
            return ended

        await_note("Listening")
        room.await_reply(turn("Hey Max, my passport is in the blue folder.") + 0.5)
        asked = turn("Where is my passport?")
        # On a busy machine it may pause in mid-sentence, so one silence is not yet the end.
        eventually(
            lambda: room.await_reply(asked) and "blue folder" in transcriber.transcribe(room.from_max(asked)).lower()
        )

        asked = turn("What can you do?")
        eventually(lambda: len(times := room.sounded(asked)) and times[-1] - times[0] > 1)
        began, ended = room.say(spoken("No, that is not what I wanted to know at all."))
        eventually(lambda: len(turns) > 3)
        # How soon it stops is counted in frames in test_loop.py, and timed in the benchmark.
        assert not any(ended - LAST_WORDS_S < moment < ended for moment in room.sounded(began))
        room.await_reply(ended)
        unsaid = "how do you know that"
        assert unsaid in json.loads(turns[2])["reply"]
        assert unsaid not in transcriber.transcribe(room.from_max(asked)).lower()

        room.unplug()
        await_note("has gone")
        room.plug()
        await_note("Listening", 2)
        turn("Hey Max, where is my passport?")

    said = [json.loads(line) for line in turns]
    assert [one["intent"] for one in said[:3:2]] == ["statement", "help"]
    assert "wanted to know" in said[3]["transcript"]
    assert "blue folder" in said[-1]["reply"]
    assert place.texts("conversation.utterance.heard") == [one["transcript"] for one in said]
    assert len(said) == 5  # none was its own voice
    assert not [path for path, data in contents(place.home.root, place.home.runtime).items() if data[:4] in AUDIO]
