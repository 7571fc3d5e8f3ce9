"""A household whose disk fills up. It runs in a mount namespace of its own, on a small tmpfs."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from max3.actors.learner.studying import checkpoints
from max3.actors.machine.room import Room
from max3.config.errors import MaxError, explain
from max3.config.offline import stay_offline
from max3.events.memory import StatementKept
from max3.storage.log.audit import audit
from tests.actors.runtime.upkeep.plays import Plays
from tests.household import Household


def fill(disk, leaving):
    with (disk / "junk").open("ab", buffering=0) as junk, suppress(OSError):
        junk.write(bytes(shutil.disk_usage(disk).free - leaving))


def kept(household):
    return [event.payload.text for event in household.logged(StatementKept)]


def main(disk):
    household = Household(disk / "home", embed=False)
    home, plays = household.home, Plays(household)
    (atlas := disk / "atlas.tsv").write_text("Zubrowka\tcapital\tLutz\n")
    household.ask("my hat is brown")
    assert plays.round() == []
    enough, spool, aside = Room.of(home).enough, home.cache / "ingest" / "left", home.set_aside / "bytes"
    for path in (spool, aside, checkpoints(home) / "step"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(bytes(1 << 20))
        os.utime(path, (0, 0))

    fill(disk, enough - (1 << 20))
    assert plays.round(2) == [("disk", "repaired")]
    assert (spool.exists(), checkpoints(home).exists(), aside.exists()) == (False, False, True)

    fill(disk, 0)
    assert plays.round(3) == [("disk", "contained")]  # logged in the room that the reserve left
    assert [len(plays.playbook.warnings(member)) for member in ("ana", "ana", "ben")] == [1, 0, 1]
    for held_back in (lambda: household.ingest(atlas), lambda: household.call("learner", "train", "key")):
        with pytest.raises(MaxError, match="nearly full"):
            held_back()
    household.ask("my coat is blue")

    fill(disk, 0)
    with pytest.raises(OSError, match="No space") as refusal:
        household.ask("my scarf is " + "very " * 1000 + "red")
    assert explain(refusal.value).startswith("The disk is full")

    (disk / "junk").unlink()
    assert (plays.round(2), plays.playbook.needs()) == ([("disk", "repaired")], [])
    household.ask("my van is green")
    assert kept(household) == ["my hat is brown", "my coat is blue", "my van is green"]
    assert not audit(home).tail_report()
    household.stop()


if __name__ == "__main__":
    stay_offline()
    main(Path(sys.argv[1]))
