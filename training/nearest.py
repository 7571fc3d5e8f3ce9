"""Train the network that says whether a fact answers a question put in other words: python -m training.nearest

`paraphrases.txt` is model-written and model-labelled. Each line has a statement, questions that it answers (+) and near
misses that it doesn't (-). Only questions that the rules leave unanswered are used, since only those reach the network.
Every fifth line is held out, and the figures printed are of those.
"""

import json
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

from max3.actors.memory.facts.keeper import Keeper
from max3.actors.memory.facts.matching import nearest
from max3.actors.memory.facts.matching.rules import matches
from max3.actors.memory.facts.view import View
from max3.actors.turn import Turn
from max3.config.models import obtain_embedder
from max3.config.settings import Models
from max3.events.envelope import Event, new_id
from max3.language.clauses.asking import core
from max3.language.clauses.questions import query
from max3.language.clauses.referents import Referents
from max3.language.embedder import Embedder
from max3.language.meaning import Nearness

DATA = Path(__file__).with_name("paraphrases.txt")
WEIGHTS = Path(__file__).parents[1] / "max3" / "language" / "data" / "nearest.toml"
NOW = datetime(2027, 3, 1, 9, tzinfo=UTC)
HIDDEN, STEPS, RATE, DECAY = 12, 3000, 0.5, 0.002
FALSE_ACCEPTS = 0.07  # of the training near misses that reach the network
STRANGERS = slice(2, 5)  # it also gets the questions of the lines most like it, but for the two likeliest to be twins


def examples(lines, embed):
    """Each is a line's number, a kind ("+", "-" or "stranger"), whether the rules answer, and its facts' signs."""
    keeper, nearness = Keeper(embed), Nearness(embed)
    vectors = np.array([embed(line[0]) for line in lines])
    for number, (statement, *questions) in enumerate(lines):
        member = str(number)
        turn = Turn(new_id(), "", member, statement, NOW, "UTC", True, {member: "ana"})
        for seq, draft in enumerate(keeper.tell(turn, statement).drafts):
            keeper.ledger.fold(Event(seq, new_id(), turn.id, None, "", 0, member, None, None, draft.payload))
        view = View(keeper.ledger, member, NOW, turn.names)
        alike = np.argsort(-vectors @ vectors[number])[1:][STRANGERS]
        strangers = [("stranger", lines[other][1 + n % 2][2:]) for n, other in enumerate(alike)]
        for kind, text in [*((text[0], text[2:]) for text in questions), *strangers]:
            asked = query(core(text, Referents()), NOW)
            is_ruled = bool(matches(asked, view, nearness))
            closest = [] if is_ruled else nearest.closest(asked, view, nearness)
            yield number, kind, is_ruled, [nearest.signs(coverage, nearness) for coverage in closest]


def fit(signs, labels):
    chance = np.random.default_rng(0)
    hidden, output = chance.normal(0, 0.3, (signs.shape[1], HIDDEN)), chance.normal(0, 0.3, HIDDEN)
    mean, spread = signs.mean(0), signs.std(0) + 0.1
    scaled, bias, offset = (signs - mean) / spread, np.zeros(HIDDEN), 0.0
    for _ in range(STEPS):
        inner = np.tanh(scaled @ hidden + bias)
        error = (1 / (1 + np.exp(-(inner @ output + offset))) - labels) / len(labels)
        back = np.outer(error, output) * (1 - inner**2)
        hidden, bias = hidden - RATE * (scaled.T @ back + 4 * DECAY * hidden), bias - RATE * back.sum(0)
        output, offset = output - RATE * (inner.T @ error + DECAY * output), offset - RATE * error.sum()
    unscaled = {"hidden": hidden / spread[:, None], "hidden_bias": bias - (mean / spread) @ hidden}
    return {name: np.round(value, 4) for name, value in (unscaled | {"output": output, "output_bias": offset}).items()}


def main():
    embedder = Embedder(*obtain_embedder(Models()))
    rows = list(examples([line.split(" | ") for line in DATA.read_text("utf-8").splitlines()], embedder.embed))
    seen, held_out = ([row for row in rows if (row[0] % 5 == 0) == is_held] for is_held in (False, True))
    # Of a statement's facts, the closest is taken to be the one that answers.
    pairs = [(signs, kind == "+") for _, kind, _, found in seen for signs in found[: 1 if kind == "+" else None]]
    network = fit(np.array([signs for signs, _ in pairs]), np.array([label for _, label in pairs]))

    def score(found):
        return max((nearest.likelihood(signs, network) for signs in found), default=0)

    misses = [score(found) for _, kind, is_ruled, found in seen if kind == "-" and not is_ruled]
    network["threshold"] = np.round(np.quantile(misses, 1 - FALSE_ACCEPTS), 3)
    entries = "".join(f"{name} = {json.dumps(value.tolist())}\n" for name, value in network.items())
    WEIGHTS.write_text(f"# Made by training/nearest.py, from model-written examples.\n{entries}")
    for kind, name in (("+", "answerable"), ("-", "near misses"), ("stranger", "about something else")):
        found = [(is_ruled, score(signs) >= network["threshold"]) for _, k, is_ruled, signs in held_out if k == kind]
        by_rules, by_network = np.mean(found, axis=0)
        print(f"{len(found)} {name}: {by_rules:.1%} answered by the rules, {by_network:.1%} more by the network")


if __name__ == "__main__":
    main()
