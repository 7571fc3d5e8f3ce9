"""Whether dilemmas get six relevant views: python -m benchmarks.morality [--held-out] [--requests DATA] [--no-model]

The dilemmas and the everyday questions are model-written and model-labelled. A dilemma's views are relevant if the
first theme found is among those of its label. DATA is a folder with CLINC150 and SLURP in `intents/`, and real
questions in `questions/`; every one of those that conversation would weigh is printed.
"""

import argparse
import json
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from max3.actors.morality import casebook
from max3.actors.morality.framing import framed
from max3.actors.morality.scales import Scales
from max3.actors.morality.space import Meanings, Wordings
from max3.actors.orchestrator.parts.dilemmas import is_worth_weighing
from max3.config.models import obtain_embedder
from max3.config.settings import Settings

DILEMMAS = Path(__file__).parent / "data" / "dilemmas.toml"


def score(scales: Scales, dilemmas: list[list[str]], plain: list[str]) -> None:
    whole, relevant, heard, views, times = 0, 0, 0, set(), []
    for text, label in dilemmas:
        began = time.process_time()
        found = scales.weigh(text)
        times.append(time.process_time() - began)
        has_six = sum(bool(view.considerations) for view in found.lenses) == 6 and bool(found.debate)
        is_relevant = has_six and found.themes[0].theme in label.split()
        whole, relevant = whole + has_six, relevant + is_relevant
        heard += has_six and is_worth_weighing(text, framed(text))
        views |= {frozenset(line for view in found.lenses for line in view.considerations)} if has_six else set()
        if not is_relevant:
            print(f"  missed: {text} -> {[matter.theme for matter in found.themes]}")
    weighed = [text for text in plain if scales.weigh(text).moral]
    print(*(f"  weighed: {text}\n" for text in weighed), sep="", end="")
    print(f"Of {len(dilemmas)} dilemmas, {whole} got six views, {relevant} relevant ones, and {len(views)} differ.")
    print(f"Conversation would weigh {heard} of them. The median takes {median(times) * 1000:.0f} ms of CPU.")
    print(f"Of {len(plain)} with no moral content, {len(plain) - len(weighed)} got none.")


def requests(folder: Path) -> Iterator[str]:
    for part in json.loads((folder / "intents" / "clinc150.json").read_text()).values():
        yield from (text for text, _ in part)
    for path in [folder / "intents" / "slurp-dev.jsonl", *sorted(folder.glob("questions/*.jsonl"))]:
        yield from (row.get("sentence") or row["question"] for row in map(json.loads, path.read_text().splitlines()))


def triggers(scales: Scales, folder: Path) -> None:
    texts, began = list(requests(folder)), time.process_time()
    passed = [text for text in texts if is_worth_weighing(text, framed(text))]
    gate_ms = (time.process_time() - began) / len(texts) * 1000
    taken = [text for text in passed if (found := scales.weigh(text)).moral or found.guidance]
    print(*(f"  taken: {text}\n" for text in taken), sep="", end="")
    print(f"Of {len(texts):,} requests, {len(passed)} passed the gate ({gate_ms:.2f} ms) and {len(taken)} were taken.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true", help="score the set that is never tuned on")
    parser.add_argument("--no-model", action="store_true", help="match by words alone")
    parser.add_argument("--requests", type=Path, metavar="DATA")
    options, models = parser.parse_args(), Settings().models
    files = None if options.no_model else obtain_embedder(models)
    scales = Scales(Meanings(files) if files else Wordings(casebook.texts()))
    sets = tomllib.loads(DILEMMAS.read_text("utf-8"))
    for name in ["held_out"] if options.held_out else ["tuning", "first", "second"]:
        score(scales, **sets[name])
    if options.requests:
        triggers(scales, options.requests)


if __name__ == "__main__":
    main()
