"""How soon `max3 listen` answers and stops, as heard in a PulseAudio room: `python -m benchmarks.voice`."""

import argparse
import json
import os
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.measuring import report
from max3.config.extras import require_extra
from max3.config.settings import Settings
from tests.interfaces.place import Place, eventually
from tests.interfaces.voice.room import RATE, Room, lines_of
from tests.samples.speech import spoken

REQUESTS = (
    "what is the capital of Peru?",
    "my passport is in the blue folder.",
    "where did I put my passport?",
    "what time is it in Tokyo?",
    "add oranges and fresh bread to the shopping list.",
    "what is the capital of the country that Osaka is in?",
    "what does ephemeral mean?",
    "how many miles are there in ten kilometres?",
    "remind me on Thursday evening to water the tomatoes.",
    "which countries are next to Nepal?",
)
INTERRUPTIONS = ("Okay, that's enough.", "No, be quiet.", "Stop talking, please.", "Hang on, please.", "Never mind.")
ENROLMENT = ("The boiler is serviced every year in the autumn.", "Please put the tools back in the shed tonight.")
PATIENCE_S = 8
CHIME_S, LULL_S = 0.5, 5  # after the speech, to pass over a late chime; for the learner to go back to work


def one_after_another(place: Place) -> list[float]:
    """The same silence wait, models and resident, but each engine with its own defaults, and in turn."""
    from faster_whisper import WhisperModel
    from piper import PiperVoice

    from max3.perception.piper_voices import voice_file
    from max3.perception.speakers import load_encoder
    from max3.perception.whisper import whisper_folder

    settings, resident, seconds = Settings(), place.client(), []
    whisper, encoder = WhisperModel(str(whisper_folder(settings))), load_encoder(settings)
    piper = PiperVoice.load(voice_file(settings.models.piper))
    for request in (REQUESTS[0], *REQUESTS):
        audio, began = spoken(f"Hey Max, {request}"), time.monotonic()
        text = "".join(segment.text for segment in whisper.transcribe(audio)[0])
        encoder.embed(audio)
        list(piper.synthesize(resident.ask(text).text))
        seconds.append(settings.voice.silence_s + time.monotonic() - began)
    return seconds[1:]


def asked(room: Room, request: str) -> float:
    """When the speech ended. It returns once MAX has begun to reply, and asks again if it doesn't."""
    for _ in range(3):
        began, ended = room.say(spoken(f"Hey Max, {request}"))
        while room.now < ended + PATIENCE_S:
            if len(room.sounded(ended + CHIME_S)):
                return float(ended)
            time.sleep(0.02)
        print(f"  NO REPLY to {request!r}, {'after a' if len(room.sounded(began)) else 'and no'} chime")
    raise SystemExit("MAX no longer replies.")


def waits(place: Place, room: Room, turns: list[str], rounds: int, is_learning: bool) -> list[float]:
    found, learning, before = [], 0, len(turns)
    for request in REQUESTS * rounds:
        time.sleep(LULL_S if is_learning else 1)
        learning += place.client().learner.status().state == "learning"
        ended = asked(room, request)
        found.append(room.await_reply(ended + CHIME_S) - ended)
    said = [json.loads(line) for line in turns[before:]]
    stages = {stage: statistics.median(one["stages_ms"][stage] for one in said) for stage in said[0]["stages_ms"]}
    print(f"  {len(said)} turns, {sum(one['speaker'] == 'ana' for one in said)} recognised, {learning} while learning")
    print(f"  median stages in ms: {stages}")
    return found


def stops(room: Room) -> list[float]:
    found = []
    for number, words in enumerate(INTERRUPTIONS * 2):
        asked(room, "what can you do?")
        time.sleep(1.2 + 0.3 * number)
        began, ended = room.say(spoken(words, ("john", "kristin")[number % 2]))
        found.append(max([began, *(moment for moment in room.sounded(began) if moment < ended)]) - began)
        time.sleep(2)  # or the next request would be part of the same utterance
        eventually(lambda: not len(room.sounded(room.now - 2)))
    return found


def measure(place: Place, rounds: int, is_learning: bool) -> float:
    place.run("down")
    place.env["MAX3_LEARNER__BACKGROUND"] = str(is_learning)
    with Room() as room:
        process = place.begin("listen", "--json", MAX3_VOICE__FOLLOW_UP_S="0", **room.env)
        turns, notes = lines_of(process.stdout), lines_of(process.stderr)
        eventually(lambda: any("Listening" in note for note in notes))
        eventually(lambda: not is_learning or place.client().learner.status().detail == "Learning")
        seconds = waits(place, room, turns, rounds, is_learning)
        when = ", while learning" if is_learning else ""
        report(f"end of speech to reply, p50{when}", float(np.median(seconds)), 1.5, " s")
        report(f"end of speech to reply, p95{when}", float(np.percentile(seconds, 95)), 2, " s")
        if not is_learning:
            found = stops(room)
            report("slowest stop when interrupted", 1000 * max(found), 300, " ms")
            print(f"  each: {[round(1000 * one) for one in found]}")
        process.kill()
    return float(np.median(seconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2, help="of the ten requests")
    parser.add_argument("--no-learning", action="store_true")
    options = parser.parse_args()
    require_extra("voice")
    encoder = os.environ.setdefault("MAX3_VOICE__SPEAKER_ENCODER", "resemblyzer")
    with tempfile.TemporaryDirectory() as folder, Place(Path(folder) / "home", config="") as place:
        place.env |= {"MAX3_VOICE__SPEAKER_ENCODER": encoder, "MAX3_LEARNER__BACKGROUND": "false"}
        clips = [Path(folder) / f"{number}.wav" for number in range(len(ENROLMENT))]
        for clip, sentence in zip(clips, ENROLMENT, strict=True):
            soundfile.write(clip, spoken(sentence), RATE)
        place.run("voice", "enroll", "ana", *clips)
        ours = measure(place, options.rounds, is_learning=False)
        theirs = statistics.median(one_after_another(place))
        report(f"against the engines one after another ({theirs:.2f} s, with no device)", ours / theirs, 0.7, "×")
        if not options.no_learning:
            measure(place, options.rounds, is_learning=True)


if __name__ == "__main__":
    main()
