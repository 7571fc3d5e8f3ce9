"""Play our own household dialogues through the real managers: python -m benchmarks.dialogues

They are model-written and model-labelled. `data/seen.jsonl` was worked against. `data/unseen.jsonl` shows whether a
change generalises, so only its totals are printed: reading its misses would spend it.

A step has `user`, `say`, an optional `at`, and what to `expect` of the reply: its `kind`, and text of which it has
`any`, `all` or `none`. `{ben}` in a step is that member's name.
"""

import argparse
import json
import re
import shutil
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path

from tests.household import Household

DATA = Path(__file__).with_name("data")
DIALOGUES_A_HOME = 150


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


class Homes:
    """Copies of one started home. Each takes a run of dialogues, which then meet what the others have shared."""

    def __init__(self, starter, folder):
        self._starter, self._folder, self._run, self._household = starter, folder / "home", None, None

    def of(self, number):
        if self._run != number // DIALOGUES_A_HOME:
            self.close()
            shutil.copytree(self._starter.home.root, self._folder)
            self._run, self._household = number // DIALOGUES_A_HOME, Household(self._folder, starter=True)
        return self._household

    def close(self):
        if self._household:
            self._household.stop()
            shutil.rmtree(self._folder)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=("seen", "unseen"))
    part = parser.parse_args().part
    total, held = Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        starter = Household(Path(folder, "starter"), starter=True)
        starter.rest()
        starter.stop()
        homes = Homes(starter, Path(folder))
        for number, dialogue in enumerate(read(part)):
            missed = misses(homes.of(number), dialogue, number)
            total[dialogue["area"]] += 1
            held[dialogue["area"]] += not missed
            if missed and part == "seen":
                print(dialogue["id"], *missed, sep="\n    ")
        homes.close()
    print(", ".join(f"{area} {held[area]}/{count}" for area, count in total.items()))
    print(f"{held.total()} of {total.total()} hold ({held.total() / total.total():.1%})")


if __name__ == "__main__":
    main()
