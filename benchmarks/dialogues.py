"""Play our own household dialogues through the real managers: python -m benchmarks.dialogues

They are model-written and model-labelled. `data/seen.jsonl` was worked against. `data/unseen.jsonl` shows whether a
change generalises, so only its totals are printed: reading its misses would spend it.

A step has `user`, `say`, an optional `at`, and what to `expect` of the reply: its `kind`, and text of which it has
`any`, `all` or `none`. `{ben}` in a step is that member's name.
"""

import argparse
import json
import re
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path

from tests.household import Household

DATA = Path(__file__).with_name("data")


def read(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text("utf-8").splitlines()]


def has(text, part):
    """From the start of a word, and a number only whole."""
    text, part = (unicodedata.normalize("NFC", each).casefold().replace("’", "'") for each in (text, part))
    start = r"(?:\b0|(?<!\d))" if part[0].isdigit() else "(?<![a-z])" if part[0].isascii() else ""
    return bool(re.search(start + re.escape(part) + r"(?!\d)" * part[-1].isdigit(), text))


def is_met(expect, answer):
    shown = " ".join([answer.text, *(citation.source for citation in answer.sources)])
    return (
        answer.kind in expect.get("kind", [answer.kind])
        and any(has(answer.text, part) for part in expect.get("any", [answer.text]))
        and all(has(answer.text, part) for part in expect.get("all", []))
        and not any(has(shown, part) for part in expect.get("none", []))
    )


def misses(household, dialogue, number):
    """Each dialogue has members of its own. Lists are the whole household's, so theirs get a home of their own too."""
    tag = "".join(chr(ord("a") + int(digit)) for digit in f"{number:03}")
    names = {step["user"]: step["user"] + tag for step in dialogue["steps"]}
    with tempfile.TemporaryDirectory() as folder:
        home = Household(Path(folder), embed=False) if dialogue["area"] == "lists" else household
        answers = [
            home.ask(s["say"].format(**names), names[s["user"]], s.get("at"), zone="UTC") for s in dialogue["steps"]
        ]
        if home is not household:
            home.stop()
    steps = zip(dialogue["steps"], answers, strict=True)
    return [
        f"{step['say']!r} got {answer.text!r}" for step, answer in steps if not is_met(step.get("expect", {}), answer)
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=("seen", "unseen"))
    part = parser.parse_args().part
    total, held = Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        household = Household(Path(folder), starter=True)
        for number, dialogue in enumerate(read(part)):
            missed = misses(household, dialogue, number)
            total[dialogue["area"]] += 1
            held[dialogue["area"]] += not missed
            if missed and part == "seen":
                print(dialogue["id"], *missed, sep="\n    ")
        household.stop()
    print(", ".join(f"{area} {held[area]}/{count}" for area, count in total.items()))
    print(f"{held.total()} of {total.total()} hold ({held.total() / total.total():.1%})")


if __name__ == "__main__":
    main()
