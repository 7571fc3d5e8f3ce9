"""Ten clients at work while actors are killed and stopped at random: python -m benchmarks.soak [--minutes 30]

A restart would hide an actor's leak, so `--calm` runs the same load with no faults.
"""

import argparse
import json
import random
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from benchmarks.measuring import megabytes
from max3.actors.runtime.upkeep.watching import pulse
from max3.config.errors import MaxError
from tests.interfaces.place import Place

CLIENTS, PAUSE_S = 10, 2.0  # each waits up to twice this between requests
LIMITS_S = {"kill": 10, "stop": 60}
GIVE_UP_S, CALM_S, SAMPLE_S = 180, 2, 10
NOTICED_S = 3  # a turn that begins this soon after a fault, and before its repair, is still the fault's
MIX = {"state": 5, "ask": 5, "recall": 3, "remind": 1, "forget": 1, "note": 2}
QUESTIONS = ("What is the capital of France?", "What is 12 times 7?", "What is a violin?", "I am so sad today, hello")


def _secret(word):
    return word[::-1]


class Client(threading.Thread):
    """One member. It keeps its own account of what MAX acknowledged."""

    def __init__(self, place, number, seed, enough):
        super().__init__(daemon=True)
        self.user, self._random, self._enough = f"member{number}", random.Random(f"{seed}/{number}"), enough
        self.resident = place.client(self.user)
        self.kept, self.forgotten, self.reminders, self.notes = [], [], [], []
        self.turns, self.errors, self.done = [], [], Counter()

    def run(self):
        while not self._enough.wait(self._random.uniform(0, 2 * PAUSE_S)):
            (action,) = self._random.choices(list(MIX), list(MIX.values()))
            try:
                getattr(self, action)()
                self.done[action] += 1
            except MaxError as error:
                self.errors.append(f"{action}: {error}")

    def _say(self, text):
        began = time.monotonic()
        reply = self.resident.ask(text)
        self.turns.append((began, time.monotonic()))
        return reply

    def _word(self):
        """Like no other, so that it can be counted and forgotten alone."""
        return "".join(self._random.choice("bdfgklmnprtvz") + self._random.choice("aiou") for _ in range(5))

    def state(self):
        if self._say(f"My {(word := self._word())} is in drawer {_secret(word)}.").kind == "ack":
            self.kept.append(word)

    def ask(self):
        mine = [f"Where is my {word}?" for word in self.kept[-2:]]
        self._say(self._random.choice([*QUESTIONS, *mine]))

    def recall(self):
        self.resident.recall(self._random.choice(self.kept or ["drawer"]))

    def remind(self):
        if self._say(f"Remind me in 3 days to fetch the {(word := self._word())}.").kind == "ack":
            self.reminders.append(word)

    def forget(self):
        if self.kept:
            word = self.kept.pop(self._random.randrange(len(self.kept)))  # after an error, it may be either
            reply = self._say(f"Forget my {word}.")
            reply = self._say("yes") if reply.kind == "question" else reply
            (self.forgotten if reply.kind == "ack" else self.kept).append(word)

    def note(self):
        text = f"The {(word := self._word())} module needs a retry."
        self.resident.workspace("soak").call("add_note", kind="learned", text=text)
        self.notes.append(word)

    def audit(self):
        """What is held against what was acknowledged: statements and reminders as served, and notes in the log."""
        held = [
            each.text.lower() for each in self.resident.memories() if each.kind in ("fact", "statement", "reminder")
        ]
        statements = self.resident.events(types="memory.statement")["payload"].to_pylist()
        notes = self.resident.events(types="workspace.note")["payload"].to_pylist()
        everything = [*held, *self.resident.events()["payload"].to_pylist()]

        def times(word, texts):
            return sum(word in str(text) for text in texts)

        found = [times(word, statements) * bool(times(word, held)) for word in self.kept]
        found += [times(word, held) for word in self.reminders] + [times(word, notes) for word in self.notes]
        return Counter(
            acknowledged=len(found) + 2 * len(self.forgotten),
            lost=found.count(0),
            doubled=sum(each > 1 for each in found),
            unforgotten=sum(bool(times(word, held) or times(_secret(word), everything)) for word in self.forgotten),
            forgotten_but_named=sum(bool(times(word, everything)) for word in self.forgotten),
        )


def faults(names, seed):
    """Every actor is killed and stopped once before any is again."""
    shuffler, deck = random.Random(seed), [(how, name) for how in LIMITS_S for name in sorted(names)]
    while True:
        yield from shuffler.sample(deck, len(deck))


def strike(place, probe, how, name):
    """The seconds until a typed statement and question were answered, and until the actor itself was ready again."""
    pulses = pulse.folder(place.home)
    victim, began = pulse.read(pulses, name), time.monotonic()
    with suppress(psutil.NoSuchProcess, AttributeError):
        (victim.process().kill if how == "kill" else victim.process().suspend)()
    try:
        probe.state()
        probe.ask()
    except MaxError as error:
        probe.errors.append(f"after a {how} of {name}: {error}")
    turn_s = time.monotonic() - began
    while not ((now := pulse.read(pulses, name)) and now.pid != victim.pid and now.is_ready):
        if time.monotonic() - began > GIVE_UP_S:
            sys.exit(f"{name} did not come back after a {how}.")
        time.sleep(0.1)
    return {"how": how, "actor": name, "began": began, "turn_s": turn_s, "ready_s": time.monotonic() - began}


def sizes(place):
    """In megabytes: each actor's, and that of every process together."""
    status = place.status()
    actors = {actor.name: psutil.Process(actor.pid).memory_full_info().pss / 1e6 for actor in status.actors}
    return actors | {"all": megabytes(status.pid)}


def soak(place, minutes, seed, is_calm):
    enough, struck, memory = threading.Event(), [], []
    probe, *clients = (Client(place, number, seed, enough) for number in range(CLIENTS + 1))
    probe.resident.up()
    first = place.status()
    for client in clients:
        client.start()
    end = time.monotonic() + minutes * 60
    for how, name in faults([actor.name for actor in first.actors], seed):
        time.sleep(CALM_S)
        if not memory or time.monotonic() - memory[-1][0] > SAMPLE_S:
            memory.append((time.monotonic(), sizes(place)))
        if time.monotonic() > end:
            break
        if is_calm:
            continue
        struck.append(fault := strike(place, probe, how, name))
        print(f"{how} {name}: turn {fault['turn_s']:.1f} s, ready {fault['ready_s']:.1f} s", file=sys.stderr)
    enough.set()
    for client in clients:
        client.join()
    everyone = [probe, *clients]
    for fault in struck:  # the slowest turn of anyone's that the fault overlapped
        since, until = fault["began"], fault["began"] + min(fault["ready_s"], NOTICED_S)
        ends = [ended for each in everyone for began, ended in each.turns if began < until and ended > since]
        fault["turn_s"] = max([fault["turn_s"], *(ended - since for ended in ends)])
    writes = Counter()
    for client in everyone:
        writes.update(client.audit())
    repairs = map(json.loads, probe.resident.events(types="upkeep.repair")["payload"].to_pylist())
    fifths = np.array_split([size for _, size in memory], min(5, len(memory)))
    return {
        "minutes": minutes,
        "requests": sum((each.done for each in clients), Counter()),
        "errors": Counter(error for each in everyone for error in each.errors),
        "writes": writes,
        "faults": {how: _summary([fault for fault in struck if fault["how"] == how]) for how in LIMITS_S},
        "repairs": Counter(f"{each['fault']}, {each['outcome']}" for each in repairs),
        "set_aside": sum(len(actor.set_aside) for actor in place.status().actors),
        "same_resident": place.status().pid == first.pid,
        "memory_mb_by_fifth": {
            name: [round(np.median([sample[name] for sample in fifth])) for fifth in fifths] for name in memory[0][1]
        },
        "digest_equal_after_replay": probe.resident.digest() == probe.resident.replay().digest,
    }


def _summary(struck):
    worst = max(struck, key=lambda fault: fault["turn_s"], default={"turn_s": 0, "actor": None})
    return {
        "count": len(struck),
        "actors": len({fault["actor"] for fault in struck}),
        "longest_turn_s": round(worst["turn_s"], 1),
        "of": worst["actor"],
        "longest_until_ready_s": round(max((fault["ready_s"] for fault in struck), default=0), 1),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--home", type=Path, help="A scratch home to use, which it fills. Default: a new one.")
    parser.add_argument("--calm", action="store_true", help="Kill and stop nothing.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Place(options.home or Path(folder) / "home", None) as place:
        found = soak(place, options.minutes, options.seed, options.calm)
    print(json.dumps(found, indent=2))
    is_slow = any(found["faults"][how]["longest_turn_s"] > limit for how, limit in LIMITS_S.items())
    harms = "lost", "doubled", "unforgotten", "forgotten_but_named"
    is_wrong = any(found["writes"][harm] for harm in harms) or found["set_aside"]
    sys.exit(bool(is_slow or is_wrong or found["errors"] or not found["digest_equal_after_replay"]))


if __name__ == "__main__":
    main()
