"""Train the nets in `max3/actors/emotion/nets`, by Forward-Forward.

python -m training.emotion GOEMOTIONS-TRAIN.tsv CLINC150.json SLURP-DEV.jsonl [--cache FOLDER] [--into FOLDER]

`labels.txt` must lie beside the first. The nets of shades learn from GoEmotions (Demszky et al. 2020, Apache-2.0). A
trial net, from which a sixth is held back, sets each label's threshold and gives the figure printed. All learn from
`feelings.txt`, which a model wrote and labelled, and the nets of occasions from no comments. All also see plain
household turns: our statements, and a sample of the training parts of CLINC150 (Larson et al. 2019, CC BY 3.0) and
SLURP (Bastianelli et al. 2020, CC BY 4.0).
"""

import argparse
import json
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.intents import samples
from max3.actors.emotion.features import PROBE, Features
from max3.actors.emotion.nets import FOLDER, chances
from max3.actors.emotion.shades import CALLS_FOR, LABELS, SHADES, WORDS
from max3.actors.emotion.wording import Wording, hashed
from max3.config.models import obtain_embedder
from max3.config.settings import Models
from max3.language.embedder import Embed, Embedder
from max3.learning.net import VectorAgentNet
from max3.learning.settings import Settings
from max3.learning.slots import Slot
from training.requests import statements

HELD_EVERY, REQUEST_EVERY = 6, 16
TERMS, RAREST = 3000, 4  # the most telling terms are kept, of those in at least so many texts
WRITTEN = 2  # a written sentence counts for so many comments
PLAIN = 0.25  # a statement or a request with a stronger sentiment than this is not taken for neutral
# Layer 2 added nothing on the comments held back, so there are no understudies to teach it.
OF_SHADES = Settings(width=32, epochs=5, rate=2.0, penalty=0.003, negatives=128, folds=0)
OF_OCCASIONS = Settings(width=16, epochs=16, batch=64, rate=1.0, penalty=0.005, negatives=128, folds=0)
DRAWS = 12  # of each written sentence that has choices
KIN = "mum dad mom sister brother son daughter wife husband friend grandma grandad aunt uncle cousin partner"
STAND_INS = {
    "KIN": [f"my {one}" for one in KIN.split()],
    "PET": ["my dog", "our cat", "my cat", "our dog", "my guinea pig", "our puppy"],
    "WHEN": ["", "", "", "today", "today", "yesterday", "this morning", "last night", "on Friday", "this week"],
}
FRAMES = ("I'm {}", "I feel so {} today", "I am a bit {} about it", "we were really {} with how it went")
DENIALS = ("I'm not {}", "I don't feel {} about it at all", "I wasn't very {} with them")


class Row(NamedTuple):
    text: str
    shades: tuple[str, ...]
    occasion: str = ""


def comments(file: Path) -> list[Row]:
    names = file.with_name("labels.txt").read_text("utf-8").split()
    lines = (line.split("\t") for line in file.read_text("utf-8").rstrip("\n").split("\n"))
    return [Row(text, tuple(names[int(n)] for n in numbers.split(","))) for text, numbers, _ in lines]


def drawn(template: str, random: Random) -> str:
    text = re.sub(r"\{(.*?)\}", lambda found: random.choice(found[1].split("/")), template)
    return re.sub("|".join(STAND_INS), lambda found: random.choice(STAND_INS[found[0]]), text).strip()


def written() -> list[Row]:
    rows, occasion, shade, random = [], "", "", Random(0)
    for line in Path(__file__).with_name("feelings.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            occasion, shade = line.strip("[]").split()
        elif line and not line.startswith("#"):
            texts = (drawn(template, random) for template in line.split(" | ") for _ in range(DRAWS))
            rows += [Row(text, (shade,), occasion) for text in dict.fromkeys(texts)]
    return rows


def framed() -> list[Row]:
    """Each feeling's words, affirmed and denied. "Not happy" is unhappy, but "not sad" is nothing much."""
    rows = []
    for shade, words in WORDS.items():
        denied = "disappointment" if SHADES[shade].valence > 0.5 else "neutral"
        for n, word in enumerate(words):
            frames = [(FRAMES[0], shade), (FRAMES[1 + n % 3], shade)]
            frames += [(frame, denied) for frame in DENIALS[: 3 if n < 3 else 0] if shade != "neutral"]
            rows += [Row(frame.format(word), (one,), CALLS_FOR.get(one, "plain")) for frame, one in frames]
    return rows


def plain(clinc: Path, slurp: Path) -> list[Row]:
    texts = statements() + [sample.text for sample in samples(clinc, slurp, training=True)[::REQUEST_EVERY]]
    return [
        Row(text, ("neutral",), "plain") for text in dict.fromkeys(texts) if abs(Wording.of(text).sentiment) < PLAIN
    ]


def embedded(rows: Sequence[Row], embed: Embed, cache: Path | None) -> dict[str, np.ndarray]:
    texts = [row.text for row in rows]
    file = cache and cache / f"{zlib.crc32(json.dumps(texts).encode())}.npy"
    vectors = np.load(file) if file and file.exists() else np.array([embed(text) for text in texts])
    if file:
        np.save(file, vectors)
    return dict(zip(texts, vectors, strict=True))


def features_of(rows: Sequence[Row], wordings: dict[str, Wording], probe: np.ndarray) -> Features:
    """The terms whose presence says most about the shade, by the G statistic, and the words of the written news."""
    pairs = Counter((term, shade) for row in rows for term in wordings[row.text].terms for shade in row.shades)
    shades, counts, telling = Counter(shade for row in rows for shade in row.shades), Counter[str](), Counter[str]()
    for (term, _), count in pairs.items():
        counts[term] += count
    for (term, shade), count in pairs.items():
        if counts[term] >= RAREST:
            # Less one for each shade, which is about what chance alone would add.
            telling[term] += 2 * count * np.log(count * shades.total() / (counts[term] * shades[shade])) - 1
    news = {term for row in rows if row.occasion not in ("", "plain") for term in wordings[row.text].terms}
    best = sorted(telling, key=lambda term: (-telling[term], term))[:TERMS]
    terms = {hashed(term): term for term in sorted({*best, *(term for term in news if "+" not in term)})}
    weights = np.log(len(rows) / np.array([counts[terms[key]] + RAREST for key in sorted(terms)], np.float32))
    return Features({key: n for n, key in enumerate(sorted(terms))}, weights, probe)


def macro_f1(gold: np.ndarray, given: np.ndarray) -> float:
    count = len(LABELS)
    table = np.bincount(gold * count + given, minlength=count**2).reshape(count, count)
    return float(np.mean(2 * table.diagonal() / (table.sum(axis=0) + table.sum(axis=1))))


def leanings(gold: np.ndarray, logs: np.ndarray) -> np.ndarray:
    """What to add to each label's log probability: some power of its rarity. One number can hardly overfit."""
    rarity = -np.log(np.bincount(gold) / len(gold))
    power = max(np.linspace(0, 1, 11), key=lambda power: macro_f1(gold, (logs + power * rarity).argmax(axis=1)))
    return np.asarray(power * (rarity - rarity[LABELS.index("neutral")]))


def fitted(examples: Sequence[tuple[np.ndarray, str]], settings: Settings) -> VectorAgentNet:
    slots = [Slot("text", size=len(examples[0][0])), Slot("feeling", pool="feelings")]
    return VectorAgentNet(slots, "feeling", settings).fit(examples)


def validated(net: VectorAgentNet, held: Sequence[tuple[np.ndarray, str]], name: str) -> list[float]:
    grouping = np.array([[SHADES[shade].label == label for label in LABELS] for shade in net.names("feelings")])
    logs = np.log(np.array([chances(net, vector) for vector, _ in held]) @ grouping + 1e-9)
    gold = np.array([LABELS.index(label) for _, label in held])
    leaning = leanings(gold, logs)
    before, after = (macro_f1(gold, (logs + shift).argmax(axis=1)) for shift in (0, leaning))
    print(f"{name}: macro-F1 {after:.3f} on {len(held)} comments held back, and {before:.3f} with no thresholds")
    return [round(float(shift), 3) for shift in leaning]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("comments", "clinc", "slurp", "--cache"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--into", type=Path, default=FOLDER)
    args = parser.parse_args()
    embed = Embedder(*obtain_embedder(Models())).embed
    rated, own, framings, ordinary = comments(args.comments), written(), framed(), plain(args.clinc, args.slurp)
    vectors = {k: v for rows in (rated, own, framings, ordinary) for k, v in embedded(rows, embed, args.cache).items()}
    wordings = {text: Wording.of(text) for text in vectors}
    held = [row for row in rated[::HELD_EVERY] if len({SHADES[shade].label for shade in row.shades}) == 1]
    household = WRITTEN * own + 2 * framings + ordinary
    taught = [row for n, row in enumerate(rated) if n % HELD_EVERY] + household
    features, thresholds = features_of(taught, wordings, embed(PROBE)), {}
    features.save(args.into / "features.npz")
    for kind, is_embedded in (("meaning", True), ("words", False)):
        inputs = {text: features.of(wordings[text], vectors[text] if is_embedded else None) for text in vectors}
        examples = [(inputs[row.text], row.occasion) for row in 3 * own + framings + ordinary]
        fitted(examples, OF_OCCASIONS).publish(args.into / f"occasions-by-{kind}")
        first, rest = (
            [(inputs[row.text], shade) for row in rows for shade in row.shades]
            for rows in (taught, rated[::HELD_EVERY])
        )
        exam = [(inputs[row.text], SHADES[row.shades[0]].label) for row in held]
        thresholds[kind] = validated(fitted(first, OF_SHADES), exam, kind)
        fitted(first + rest, OF_SHADES).publish(args.into / f"shades-by-{kind}")
    (args.into / "leanings.json").write_text(json.dumps(thresholds) + "\n", "utf-8")


if __name__ == "__main__":
    main()
