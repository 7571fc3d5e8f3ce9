"""Measure emotion: valence against EmoBank, the register of replies, and what corrections change.

python -m benchmarks.emotion valence EMOBANK.csv
python -m benchmarks.emotion registers ["held out"]
python -m benchmarks.emotion corrections GOEMOTIONS.tsv

With --words, there is no embedding model.
"""

import argparse
import csv
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from max3.actors.emotion.reader import Reader
from max3.actors.emotion.shades import SHADES
from max3.config.models import obtain_embedder
from max3.config.settings import Models
from max3.language.embedder import Embedder
from max3.language.emergency import is_guidance

DATA = Path(__file__).parent / "data"
TONES = {"sorry": {"gentle"}, "calm": {"calm", "gentle"}, "glad": {"glad"}, "plain": {"plain"}}
TONES["mixed"] = {"plain", "gentle", "calm"}
OTHERS = 600  # comments on which a correction should change nothing
# Model-written: what was said, what the person says it meant, and a paraphrase.
CORRECTIONS = [
    ("I'm so done with this week", "tiredness", "so done with this whole week"),
    ("well that's just great", "anger", "oh that is just great"),
    ("the kids are going back to school", "joy", "the children go back to school soon"),
    ("my mother is coming to stay", "fear", "mum is coming to stay with us"),
    ("that film destroyed me", "joy", "that movie absolutely destroyed me"),
    ("the house is very quiet tonight", "sadness", "it's so quiet in the house this evening"),
    ("I could kill for a curry", "neutral", "I'd kill for a curry right now"),
    ("we're having liver for dinner", "disgust", "it's liver for dinner tonight"),
    ("shut up, no way", "surprise", "no way, shut up!"),
    ("I have a meeting with my manager", "fear", "my boss wants a meeting with me"),
]


def valence(reader: Reader, file: str) -> None:
    with Path(file).open(encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines))
    seen = [reader.see(row["text"]) for row in rows]
    readings = [reader.read(one) for one in seen]
    for name, column, ours in (
        ("valence", "V", [reading.valence for reading in readings]),
        ("VADER's valence", "V", [one.wording.sentiment for one in seen]),
        ("arousal", "A", [reading.arousal for reading in readings]),
    ):
        print(f"{name}: r = {np.corrcoef([float(row[column]) for row in rows], ours)[0, 1]:.3f} on {len(rows)}")


def cases(part: str) -> Iterator[tuple[str, str]]:
    lines = (DATA / "registers.txt").read_text("utf-8").split(f"[{part}]\n")[1].split("\n[")[0].splitlines()
    return ((line.split(": ")[0], text) for line in lines for text in line.split(": ", 1)[1].split(" | "))


def registers(part: str, embed: bool) -> None:
    from tests.household import Household

    right, asked, cheered = Counter[str](), Counter[str](), 0
    with tempfile.TemporaryDirectory() as folder:
        home = Household(Path(folder) / "home", embed=embed)
        for number, (wanted, text) in enumerate(cases(part)):
            reply = home.ask(text, user=f"member {number}")
            is_right = reply.tone in TONES[wanted] and not is_guidance(reply.text)
            asked[wanted], right[wanted] = asked[wanted] + 1, right[wanted] + is_right
            cheered += reply.tone == "glad" and wanted != "glad"
            if not is_right:
                print(f"{wanted}: {text!r} -> {reply.intent}: {reply.text[:80]}")
        home.stop()
    print(", ".join(f"{name} {right[name]} of {asked[name]}" for name in asked), f"and {cheered} cheered wrongly")


def corrections(reader: Reader, file: str) -> None:
    own = reader.taught([(reader.see(text), shade) for text, shade, _ in CORRECTIONS])
    for name, column in (("corrected sentences", 0), ("paraphrases", 2)):
        pairs = [(reader.see(row[column]), SHADES[row[1]].label) for row in CORRECTIONS]
        before, after = (sum(reader.read(seen, net).label == label for seen, label in pairs) for net in (None, own))
        print(f"{name} read as meant: {before} before and {after} after, of {len(pairs)}")
    comments = [line.split("\t")[0] for line in Path(file).read_text("utf-8").split("\n")[:OTHERS]]
    for name, texts in (("comments", comments), ("household sentences", [text for _, text in cases("tuning")])):
        changed = sum(reader.read(seen).label != reader.read(seen, own).label for seen in map(reader.see, texts))
        print(f"other {name} whose label changed: {changed} of {len(texts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["valence", "registers", "corrections"])
    parser.add_argument("data", nargs="?")
    parser.add_argument("--words", action="store_true")
    args = parser.parse_args()
    if args.what == "registers":
        registers(args.data or "tuning", not args.words)
    elif not args.data:
        parser.error(f"{args.what} needs a file")
    else:
        embed = None if args.words else Embedder(*obtain_embedder(Models())).embed
        {"valence": valence, "corrections": corrections}[args.what](Reader(embed), args.data)


if __name__ == "__main__":
    main()
