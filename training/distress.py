"""Train the weights in `max3/language/data/distress.toml`, and measure them on `benchmarks/data/emergencies.txt`.

python -m training.distress CLINC150.json SLURP-DEV.jsonl

A model wrote `emergencies.txt`, with its near misses. Our statements and a sample of the training parts of CLINC150 and
SLURP stand for every other turn. A fifth of those is held back, to set the threshold.
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.intents import samples
from max3.config.models import obtain_embedder
from max3.config.settings import Models
from max3.language.distress import PROBE, Distress
from max3.language.embedder import Embedder
from max3.language.emergency import guidance
from training.requests import statements

ROOT = Path(__file__).parents[1]
HEADER = """# Made by training/distress.py from model-written examples, CLINC150 (Larson et al. 2019, CC BY 3.0) and
# SLURP (Bastianelli et al. 2020, CC BY 4.0).
"""
EVERY = 8  # of the requests
WRITTEN, DECAY, STEPS = 6.0, 3.0, 8  # the weight of a written example against an ordinary turn
FALSE_ALARMS = 0.006  # of ordinary turns, before those with no alarming word are set aside


def fit(vectors: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Logistic regression by Newton's method. The bias comes last."""
    rows = np.column_stack([vectors, np.ones(len(vectors))])
    model, decay = np.zeros(rows.shape[1]), DECAY * np.append(np.ones(vectors.shape[1]), 0)
    for _ in range(STEPS):
        chances = 1 / (1 + np.exp(-rows @ model))
        curvature = (rows.T * weights * chances * (1 - chances)) @ rows + np.diag(decay)
        model -= np.linalg.solve(curvature, rows.T @ (weights * (chances - labels)) + decay * model)
    return model


def measure(distress: Distress) -> None:
    lines = (ROOT / "benchmarks/data/emergencies.txt").read_text("utf-8").splitlines()
    for sign, name in (("+", "emergencies"), ("-", "near misses")):
        texts = [line[2:] for line in lines if line[0] == sign]
        either = sum(bool(guidance(text) or distress.guidance(text)) for text in texts)
        print(f"of {len(texts)} {name}, {either} get guidance ({sum(bool(guidance(t)) for t in texts)} by phrase)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("clinc", "slurp"):
        parser.add_argument(name, type=Path)
    embed = Embedder(*obtain_embedder(Models())).embed
    written = [line.split(" | ") for line in (ROOT / "training/emergencies.txt").read_text("utf-8").splitlines()]
    requests = [sample.text for sample in samples(**vars(parser.parse_args()), training=True)[::EVERY]]
    texts = [text for text in dict.fromkeys(statements() + requests) if not guidance(text)]
    ordinary = np.array([embed(text) for text in texts])
    own, kinds = np.array([embed(text) for _, text in written]), np.array([kind for kind, _ in written])
    held, seen = ordinary[::5], np.delete(ordinary, np.s_[::5], axis=0)
    labels = np.append(kinds != "none", np.zeros(len(seen)))
    weights = fit(np.vstack([own, seen]), labels, np.append(np.full(len(own), WRITTEN), np.ones(len(seen))))[:-1]
    bias = -np.quantile(held @ weights, 1 - FALSE_ALARMS)
    lines = [f"bias = {bias:.3f}", f"probe = {embed(PROBE) @ weights + bias:.3f}"]
    lines += [f"weights = {np.round(weights, 3).tolist()}", "[kinds]"]
    for kind in sorted(set(kinds) - {"none"}):
        centre = own[kinds == kind].mean(axis=0).astype(float)
        lines.append(f"{kind} = {np.round(centre / np.linalg.norm(centre), 3).tolist()}")
    (ROOT / "max3/language/data/distress.toml").write_text(HEADER + "\n".join(lines) + "\n", "utf-8")
    measure(distress := Distress(embed))
    alarms = sum(bool(distress.guidance(text)) for text in texts[::5])
    print(f"of {len(held)} ordinary turns that were held back, {alarms} get guidance")


if __name__ == "__main__":
    main()
