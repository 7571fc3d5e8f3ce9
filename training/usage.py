"""Count the trigrams in `max3/perception/usage.tsv.gz`.

python -m training.usage CLINC150.json SLURP-DEV.jsonl

The sentences are the training parts of CLINC150 (Larson et al. 2019, CC BY 3.0) and SLURP (Bastianelli et al. 2020,
CC BY 4.0), and our seen dialogues, statements, paraphrases and emergencies, which a model wrote.
"""

import argparse
import gzip
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from benchmarks.dialogues import read
from benchmarks.intents import samples
from max3.perception.usage import FILE, RARE, Gram, plain_words, trigrams

HERE = Path(__file__).parent
FEWEST_TEXTS = 4  # a word in fewer is counted as a rare one, which teaches the model where those stand
OWN_WEIGHT = 2  # our sentences are nearer to what MAX is told than requests to a bank are
LONGEST = 30  # words
MEMBER = re.compile(r"\{\w+\}")


def own_texts(dialogues: Iterable[dict[str, list[dict[str, str]]]]) -> list[list[str]]:
    """The sentences of each dialogue or line, which share their names."""
    files = (HERE / f"{name}.txt" for name in ("statements", "paraphrases", "emergencies"))
    lines = [line for file in files for line in file.read_text("utf-8").splitlines() if not line.startswith("#")]
    return [[step["say"] for step in each["steps"]] for each in dialogues] + [_parts(line) for line in lines]


def _parts(line: str) -> list[str]:
    """Without the label that an emergency has in front."""
    return [part for part in line.split(" | ") if " " in part]


def counted(own: list[list[str]], public: list[str]) -> Counter[Gram]:
    texts = [*own, *([sentence] for sentence in public)]
    spread = Counter(word for text in texts for word in set(plain_words(MEMBER.sub("", " / ".join(text)))))
    counts: Counter[Gram] = Counter()
    for weight, sentences in ((OWN_WEIGHT, [sentence for text in own for sentence in text]), (1, public)):
        for sentence in sentences:
            words = [word if spread[word] >= FEWEST_TEXTS else RARE for word in plain_words(MEMBER.sub("xq", sentence))]
            counts.update(dict.fromkeys(trigrams(words), weight) if 0 < len(words) <= LONGEST else {})
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clinc", type=Path)
    parser.add_argument("slurp", type=Path)
    args = parser.parse_args()
    counts = counted(own_texts(read("seen")), [each.text for each in samples(args.clinc, args.slurp, training=True)])
    rows = "".join(f"{' '.join(gram)}\t{count}\n" for gram, count in sorted(counts.items()))
    FILE.write_bytes(gzip.compress(rows.encode(), mtime=0))
    print(f"{len(counts):,} trigrams, {FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
