"""Play dialogues typed, then spoken by a Piper voice: python -m benchmarks.spoken FILE --voice en_US-john-medium

A spoken step makes the calls of `max3 voice turn --no-wake --user U --at T`: hints, transcribe, ask aloud. Piper's
noise is left on, so two runs differ a little. The file's format is that of `benchmarks.dialogues`.
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.dialogues import is_met
from max3.actors.requests import Remove
from max3.config.extras import require_extra
from max3.config.settings import Settings
from max3.events.conversation import Answer
from max3.events.envelope import new_id
from tests.household import Household

SILENT = Answer(text="…", kind="unknown", intent="silence")  # no words were heard, so there is no turn


class Ear:
    """Says a step, and hears it."""

    def __init__(self, voice):
        require_extra("voice")
        from max3.perception.piper_voices import load_voice
        from max3.perception.transcriber import Transcriber

        self._voice, self._transcriber, self.seconds = load_voice(voice), Transcriber(Settings()), []

    def __call__(self, text, hints):
        from max3.interfaces.voice.addressing import request_in
        from max3.perception.audio import Sound, silence

        chunks = [chunk.audio_float_array for chunk in self._voice.synthesize(text)]
        audio = Sound(np.concatenate([silence(0.1), *chunks]), self._voice.config.sample_rate).at()
        began = time.perf_counter()
        heard = self._transcriber.transcribe(audio, hints)
        self.seconds.append(time.perf_counter() - began)
        return request_in(heard, "hey max", is_woken=False)


def play(household, dialogue, ear=None):
    """Each step as it was given and as it was heard, its reply, and whether that holds. The members then leave."""
    names, played = {step["user"]: step["user"].title() for step in dialogue["steps"]}, []
    for step in dialogue["steps"]:
        said = step["say"].format(**names)
        heard = ear(said, household.call("orchestrator", "voices.hints", step["user"])) if ear else said
        answer = household.ask(heard, step["user"], step.get("at"), zone="UTC", aloud=bool(ear)) if heard else SILENT
        played.append((said, heard, answer.text, is_met(step.get("expect", {}), answer)))
    for member in household.call("orchestrator", "roster.members"):
        household.call("orchestrator", "membership.remove", Remove(user=member.name, correlation_id=new_id()))
    return played


def played_in(household, dialogue, ear=None):
    """Lists outlast their members, so a dialogue about them has a home of its own."""
    if dialogue["area"] != "lists":
        return play(household, dialogue, ear)
    with tempfile.TemporaryDirectory() as folder:
        own = Household(Path(folder), embed=False)
        played = play(own, dialogue, ear)
        own.stop()
    return played


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--voice", default="en_US-john-medium")
    parser.add_argument("--sample", type=int, help="so many dialogues, drawn at random; default: all")
    parser.add_argument("--misses", action="store_true", help="print each dialogue that holds only when typed")
    args = parser.parse_args()
    dialogues = [json.loads(line) for line in args.file.read_text("utf-8").splitlines()]
    dialogues = random.Random(0).sample(dialogues, args.sample) if args.sample else dialogues
    ear, typed, spoken = Ear(args.voice), Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        household = Household(Path(folder), starter=True)
        household.rest()
        for dialogue in dialogues:
            if not all(holds for *_, holds in played_in(household, dialogue)):
                continue
            played = played_in(household, dialogue, ear)
            is_held = all(holds for *_, holds in played)
            typed[dialogue["area"]] += 1
            spoken[dialogue["area"]] += is_held
            if args.misses and not is_held:
                lines = (f"{' ' if ok else '!'} {said!r} as {heard!r} got {got!r}" for said, heard, got, ok in played)
                print(dialogue["id"], *lines, sep="\n  ", flush=True)
        household.stop()
    print(", ".join(f"{area} {spoken[area]}/{count}" for area, count in typed.items()))
    print(f"{typed.total()} of {len(dialogues)} hold when typed")
    print(f"{spoken.total()} of those hold when spoken by {args.voice} ({spoken.total() / typed.total():.1%})")
    print(f"transcription took {statistics.median(ear.seconds):.2f} s at the median")


if __name__ == "__main__":
    main()
