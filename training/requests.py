"""Train the weights in `max3/language/data/requests.toml`.

python -m training.requests CLINC150.json SLURP-DEV.jsonl GOEMOTIONS-TRAIN.tsv

Requests are the training parts of CLINC150 and SLURP. Statements are those of `statements.txt`, `paraphrases.txt` and
our seen dialogues, which a model wrote, and those GoEmotions training comments that neither ask nor address anyone,
for their breadth of vocabulary.
"""

import argparse
import json
import math
import random
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.dialogues import read
from benchmarks.intents import samples
from max3.language.requests import features
from max3.language.sentences import is_order, is_question
from max3.language.templates import Said
from max3.language.words import words_of

HEADER = """# Made by training/requests.py from CLINC150 (Larson et al. 2019, CC BY 3.0), SLURP
# (Bastianelli et al. 2020, CC BY 4.0), GoEmotions (Demszky et al. 2020, Apache-2.0) and model-written statements.
[weights]
"""
# What people say under these labels is news worth keeping: "my name is Sam", "I'm in Peru until June".
NEWS = {"change_user_name", "travel_notification", "spending_history", "general_quirky", "calendar_set", "oos"}
TELLING = ("memory", "change", "time")  # the areas of dialogue whose acknowledged steps are news
EPOCHS, RATE, DECAY = 12, 0.15, 1e-3
SMALLEST_WEIGHT = 0.3  # dropping the rest keeps the file small
MARGIN = 1.2  # in log odds: asking about a real statement costs a turn, so the model must be sure
# A plain question or order counts for little, as it never reaches the model. It still shows what requests are about.
PLAIN, DISGUISED, COMMENT, WRITTEN = 0.15, 1.5, 0.3, 6.0


def statements() -> list[str]:
    here = Path(__file__).parent
    told = [line.partition(" | ")[0] for line in (here / "paraphrases.txt").read_text("utf-8").splitlines()]
    steps = [step for dialogue in read("seen") if dialogue["area"] in TELLING for step in dialogue["steps"]]
    told += [step["say"] for step in steps if step.get("expect", {}).get("kind", ["ack"]) == ["ack"]]
    plain = (text for text in told if (words := words_of(text)) and not (is_question(words) or is_order(words)))
    return [*(here / "statements.txt").read_text("utf-8").splitlines(), *plain]


def examples(clinc: Path, slurp: Path, comments: Path) -> list[tuple[list[str], bool, float]]:
    found = []
    for sample in samples(clinc, slurp, training=True):
        if sample.label not in NEWS and (words := Said.of(sample.text).words):
            found.append((words, True, PLAIN if is_question(words) or is_order(words) else DISGUISED))
    for line in comments.read_text("utf-8").splitlines():
        words = Said.of(text := line.split("\t")[0]).words
        if len(words) > 2 and "?" not in text and {"you", "your", "youre", "thanks", "thank"}.isdisjoint(words):
            found.append((words, False, COMMENT))
    found += [(Said.of(line).words, False, WRITTEN) for line in statements()]
    return [(sorted(features(words)), is_request, weight) for words, is_request, weight in found]


def trained(rows: list[tuple[list[str], bool, float]]) -> dict[str, float]:
    """Logistic regression by stochastic gradient descent."""
    seen = Counter(feature for own, _, _ in rows for feature in own)
    weights, chance = defaultdict[str, float](float), random.Random(0)
    for epoch in range(EPOCHS):
        chance.shuffle(rows)
        for own, is_request, weight in rows:
            score = max(-30.0, min(30.0, sum(weights[feature] for feature in own)))
            step = RATE / (1 + epoch / 4) * weight * (is_request - 1 / (1 + math.exp(-score)))
            for feature in own:
                weights[feature] += (step - DECAY * weights[feature] / seen[feature] ** 0.5) * (seen[feature] > 1)
    kept = {feature: round(weight, 1) for feature, weight in weights.items() if abs(weight) >= SMALLEST_WEIGHT}
    return kept | {"": round(weights[""] - MARGIN, 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("clinc", "slurp", "comments"):
        parser.add_argument(name, type=Path)
    weights = trained(examples(**vars(parser.parse_args())))
    lines = (f"{json.dumps(feature, ensure_ascii=False)} = {weight}\n" for feature, weight in sorted(weights.items()))
    (Path(__file__).parents[1] / "max3/language/data/requests.toml").write_text(HEADER + "".join(lines), "utf-8")
    print(f"{len(weights):,} weights")


if __name__ == "__main__":
    main()
