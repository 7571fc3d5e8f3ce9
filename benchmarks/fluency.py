"""What a language model adds, and what reaches the cloud.

    python -m benchmarks.fluency paraphrases {dev,held} --url URL
    python -m benchmarks.fluency cloud DIALOGUES.jsonl

`paraphrases` plays `data/paraphrases.toml` without the model and with it. A "Did you mean…?" is answered with a yes,
and counted apart. `cloud` plays dialogues with the cloud on and the local server down, which is when a router would
most like to fall back, and then asks for the cloud, to show that the recorder works.
"""

import argparse
import json
import shutil
import statistics
import tempfile
import time
import tomllib
from collections import Counter
from pathlib import Path

from benchmarks.dialogues import DATA, has, misses
from tests.household import Household
from tests.stand_ins.models import Raw, Scripted

PARAPHRASES = tomllib.loads((DATA / "paraphrases.toml").read_text("utf-8"))


def verdict(household, say, wanted):
    household.ask("never mind")
    began = time.monotonic()
    answer = first = household.ask(say)
    seconds, is_offered = time.monotonic() - began, "Did you mean “" in answer.text
    if is_offered and wanted:
        answer = household.ask("yes")
    if not wanted:
        found = "answered the unanswerable" if answer.kind == "answer" else "abstained"
    elif answer.kind not in ("answer", "ack") or answer.intent in ("statement", "musing", "noted"):
        found = "missed"
    elif any(has(answer.text, part) for part in wanted.split("|")):
        found = "right after a yes" if is_offered else "right"
    else:
        found = "offered something else" if is_offered else "answered something else"
    return found, first.text, seconds


def paraphrases(part, url, folder):
    Household(folder / "starter", starter=True).stop()
    for name, llm in (("without", {}), ("with", {"url": url, "timeout_s": 600, "uses": ["understand"]})):
        household = Household(shutil.copytree(folder / "starter", folder / name), starter=True, llm=llm)
        for told in PARAPHRASES["told"]:
            household.ask(told)
        results = [verdict(household, say, wanted[0] if wanted else None) for say, *wanted in PARAPHRASES[part]]
        household.stop()
        for (say, *_), (found, text, _) in zip(PARAPHRASES[part], results, strict=True) if part == "dev" else ():
            print(f"  {found}: {say!r} got {text!r}")
        median = statistics.median(seconds for *_, seconds in results)
        print(f"{name} the model: {dict(Counter(found for found, *_ in results))}; median turn {median:.2f} s")


def cloud(path, folder):
    dialogues = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    with Scripted(lambda body: Raw()) as local, Scripted(lambda body: {"answer": "Yes.", "confidence": 1}) as recorder:
        sections = {"llm": {"url": local.url}, "cloud": {"enabled": True, "model": "openai/x", "url": recorder.url}}
        household = Household(folder, starter=True, **sections)
        for number, dialogue in enumerate(dialogues):
            misses(household, dialogue | {"area": ""}, number)
        household.rest()
        unasked = len(recorder.requests)
        household.ask("ask the cloud whether bees sleep")
        calls = sum(event.payload.type == "llm.call.made" for event in household.events()) - 1
        household.stop()
    turns = sum(len(dialogue["steps"]) for dialogue in dialogues)
    print(f"{turns} turns: of {calls} calls that were logged and not forgotten, {unasked} reached the cloud")
    print(f"asked for: {[request['messages'][-1]['content'] for request in recorder.requests[unasked:]]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("paraphrases", "cloud"))
    parser.add_argument("data")
    parser.add_argument("--url")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.what == "cloud":
            cloud(Path(arguments.data), Path(folder))
        else:
            paraphrases(arguments.data, arguments.url, Path(folder))


if __name__ == "__main__":
    main()
