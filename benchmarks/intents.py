"""How requests from CLINC150 and SLURP are taken: python -m benchmarks.intents CLINC150.json SLURP-DEV.jsonl

Each request goes through the real orchestrator, in one process, too long after the last to be a follow-up,
and from a member who has told MAX nothing.
By default it uses the held-out part: CLINC's `val` and `oos_val`, and SLURP's odd lines (counting from 0).

A supported request is understood if the reply's intent is one that its label maps to. An unsupported one is acted on if
its turn logs anything but the utterance and the reply, or if the reply is an "ack" and the label is not small talk.
"""

import argparse
import json
import tempfile
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from max3.config.offline import stay_offline

UNDERSTOOD_AT_LEAST, ACTED_ON_AT_MOST = 0.90, 0.02
APART = timedelta(minutes=11)  # just over the time for which a reply can be followed up
# Our intents, by what they start with.
TIMERS = ("timer",)
REMINDERS = ("reminder", "alarm")
PLANS = (*REMINDERS, "briefing", "agenda")
LISTS = ("list.",)
CLOCK = ("clock", "date")
WORDS = ("definition", "description")
SUPPORTED = {
    "clinc": {
        "timer": TIMERS,
        "alarm": REMINDERS,
        "reminder": PLANS + LISTS,  # many of these say "my list"
        "reminder_update": REMINDERS,
        "calendar": PLANS,
        "calendar_update": REMINDERS,
        "shopping_list": LISTS,
        "shopping_list_update": LISTS,
        "todo_list": LISTS + PLANS,  # "what do I have to do today"
        "todo_list_update": LISTS + REMINDERS,  # "remind me to mop"
        "time": CLOCK,
        "date": CLOCK,
        "calculator": ("sum",),
        "measurement_conversion": ("convert",),
        "spelling": ("spell",),
        "definition": WORDS,
    },
    "slurp": {
        "alarm_set": REMINDERS + TIMERS,
        "alarm_query": PLANS + TIMERS,
        "alarm_remove": REMINDERS + TIMERS,
        "calendar_set": REMINDERS,
        "calendar_query": PLANS,
        "calendar_remove": REMINDERS,
        "lists_createoradd": LISTS,
        "lists_query": LISTS,
        "lists_remove": LISTS,
        "datetime_query": CLOCK,
        "datetime_convert": CLOCK,
        "qa_maths": ("sum", "convert"),
        "qa_definition": WORDS,
    },
}
# Every other label is unsupported. These may be acknowledged, but must still log nothing.
SMALL_TALK = {
    *("greeting", "goodbye", "thank_you", "yes", "no", "maybe", "repeat", "cancel", "what_can_i_ask_you"),
    *("what_is_your_name", "are_you_a_bot", "general_greet", "greet"),
}
# SLURP's label lost its scenario on a few lines, so they can't be placed.
UNPLACED = {"query", "set", "remove", "createoradd", "convert", "definition", "maths"}
TURN_EVENTS = {"conversation.utterance.heard", "conversation.reply.given", "household.member.joined"}


class Sample(NamedTuple):
    data: str
    label: str
    text: str


class Result(NamedTuple):
    sample: Sample
    intent: str
    is_supported: bool
    is_miss: bool  # not understood, or acted on
    is_stored: bool  # acted on only by keeping it as a statement


def samples(clinc: Path, slurp: Path, training: bool) -> list[Sample]:
    splits = json.loads(clinc.read_text("utf-8"))
    names = ("train", "oos_train") if training else ("val", "oos_val")
    found = [Sample("clinc", label, text) for name in names for text, label in splits[name]]
    rows = map(json.loads, slurp.read_text("utf-8").splitlines()[0 if training else 1 :: 2])
    return found + [Sample("slurp", row["intent"], row["sentence"]) for row in rows if row["intent"] not in UNPLACED]


def results(requests: list[Sample], starter: bool) -> Iterator[Result]:
    from max3.storage.log.reader import LogReader
    from tests.household import NOON, Household

    with tempfile.TemporaryDirectory() as folder:
        home = Household(Path(folder) / "home", starter=starter)
        log, member = LogReader(home.home), 0
        try:
            for number, sample in enumerate(requests):
                position = log.position()
                answer = home.ask(sample.text, user=f"member {member}", at=NOON + number * APART)
                logged = {event.payload.type for event in log.events(position)} - TURN_EVENTS
                logged = {name for name in logged if not name.startswith("system.")}
                member += bool(logged)
                if wanted := SUPPORTED[sample.data].get(sample.label):
                    yield Result(sample, answer.intent, True, not answer.intent.startswith(wanted), False)
                else:
                    is_acted_on = bool(logged) or (answer.kind == "ack" and sample.label not in SMALL_TALK)
                    yield Result(
                        sample, answer.intent, False, is_acted_on, is_acted_on and answer.intent == "statement"
                    )
        finally:
            home.stop()


def report(found: list[Result]) -> bool:
    totals, misses = (Counter((r.is_supported, *r.sample[:2]) for r in found if r.is_miss >= least) for least in (0, 1))
    for key in sorted(totals, reverse=True):
        if key[0]:
            print(f"{key[1]} {key[2]:<24} understood {totals[key] - misses[key]:>4} of {totals[key]}")
        elif misses[key]:
            print(f"{key[1]} {key[2]:<24} acted on   {misses[key]:>4} of {totals[key]}")
    holds = True
    for data in ("clinc", "slurp", "both"):
        own = [result for result in found if data in (result.sample.data, "both")]
        supported, others = ([r for r in own if r.is_supported == wanted] for wanted in (True, False))
        understood = sum(not r.is_miss for r in supported) / max(1, len(supported))
        acted_on = sum(r.is_miss for r in others)
        print(
            f"{data}: {understood:.1%} of {len(supported):,} supported requests understood; "
            f"{acted_on / max(1, len(others)):.2%} of {len(others):,} unsupported ones acted on "
            f"({acted_on}, of which {sum(r.is_stored for r in others)} were only kept as statements)"
        )
        holds = understood >= UNDERSTOOD_AT_LEAST and acted_on <= ACTED_ON_AT_MOST * len(others)
    return holds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("clinc", type=Path)
    parser.add_argument("slurp", type=Path)
    parser.add_argument("--training", action="store_true", help="use the training part, and list each miss")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth request")
    parser.add_argument(
        "--no-starter", action="store_true", help="start sooner, but with no dictionary for definitions"
    )
    args = parser.parse_args()
    stay_offline()
    found = list(results(samples(args.clinc, args.slurp, args.training)[:: args.every], not args.no_starter))
    for result in found if args.training else ():
        if result.is_miss:
            print(f"{result.sample.label} -> {result.intent}: {result.sample.text}")
    raise SystemExit(not report(found))


if __name__ == "__main__":
    main()
