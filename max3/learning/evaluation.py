"""Link prediction on a folder of `train.txt`, `valid.txt` and `test.txt`, as `max3 learn eval` runs it."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from max3.config.errors import MaxError
from max3.learning import scoring
from max3.learning.net import VectorAgentNet
from max3.learning.results import Triple
from max3.learning.scoring import Ranked


class Splits(NamedTuple):
    train: list[Triple]
    valid: list[Triple]
    test: list[Triple]


def _triples(path: Path) -> Iterator[Triple]:
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise MaxError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    for number, line in enumerate(lines, 1):
        match [cell.strip() for cell in line.strip().split("\t")] if "\t" in line else line.split():
            case [] | [""]:
                pass
            case [subject, relation, target] if relation:
                yield subject, relation, target
            case _:
                raise MaxError(
                    f"Line {number} of {path} is not three fields. Give subject, relation and object, with tabs."
                )


def read_splits(folder: Path) -> Splits:
    if missing := [name for name in Splits._fields if not (folder / f"{name}.txt").is_file()]:
        raise MaxError(f"{folder} has no {missing[0]}.txt. Name a folder with train.txt, valid.txt and test.txt.")
    splits = Splits(*(list(_triples(folder / f"{name}.txt")) for name in Splits._fields))
    if not (splits.train and splits.test):
        raise MaxError(f"{folder / ('test.txt' if splits.train else 'train.txt')} is empty. Give it some triples.")
    return splits


def ranks(net: VectorAgentNet, splits: Splits) -> list[Ranked]:
    """Symbols that training never met are admitted only now, with nothing learned about them."""
    unseen = [*splits.valid, *splits.test]
    net.meet("entity", (name for subject, _, target in unseen for name in (subject, target)))
    net.meet("relation", (relation for _, relation, _ in unseen))
    return net.rank(splits.test, known=splits.valid)


def _tops(test: Sequence[Triple], found: Sequence[Ranked], names: Sequence[str]) -> Iterator[str]:
    for triple, *both in zip(test, found[: len(test)], found[len(test) :], strict=True):
        objects, subjects = ([names[number] for number in one.top] for one in both)
        yield json.dumps({"triple": triple, "objects": objects, "subjects": subjects}, ensure_ascii=False) + "\n"


def evaluate_folder(
    folder: Path, top: Path | None = None, progress: Callable[[float], None] = lambda _: None
) -> dict[str, float]:
    """The net learns `train.txt` alone. The other two only say which candidates to filter out."""
    splits = read_splits(folder)
    if top and top.resolve() in [(folder / f"{name}.txt").resolve() for name in Splits._fields]:
        raise MaxError(f"{top} is part of the data, and would be overwritten. Name another file.")
    with ExitStack() as stack:
        # Opened first, so that a bad path doesn't cost a training run.
        file = stack.enter_context(top.open("a", encoding="utf-8")) if top else None
        began, net = time.perf_counter(), VectorAgentNet.for_triples()
        net.add(splits.train)
        for done in net.study():
            progress(done)
        seconds, found = time.perf_counter() - began, ranks(net, splits)
        if file:
            file.truncate(0)
            file.writelines(_tops(splits.test, found, net.names("entity")))
    return scoring.scores(found)._asdict() | {"train_seconds": round(seconds, 2)}
