"""Whichever batch a repair loses, the resident starts and keeps the rest."""

import shutil

from max3.storage.log.repair import repair
from max3.storage.log.segments import first_of, list_segments, scan
from tests.household import Household


def damage(home, position):
    path = [path for path in list_segments(home.log) if first_of(path) <= position][-1]
    data = bytearray(path.read_bytes())
    frame = next(frame for frame in scan(bytes(data), first_of(path)).batches if frame.first + frame.events > position)
    data[frame.end - 20] ^= 1
    path.write_bytes(data)


def test_losing_any_one_batch_costs_only_that_batch(household, tmp_path):
    (tmp_path / "facts.csv").write_text("Acme,makes,anvils\n")
    household.ingest(tmp_path / "facts.csv")
    household.ask("hello")
    last = len(household.events())
    household.ask("my cat is called Pickle")
    household.stop()
    for position in range(1, last + 1):
        copy = Household(shutil.copytree(household.home.root, tmp_path / str(position)), embed=False)
        copy.stop()
        damage(copy.home, position)
        assert [(loss.first, loss.last) for loss in repair(copy.home).lost] == [(position, position)]
        copy.start()
        assert "Pickle" in copy.ask("what is my cat called").text
        copy.ingest(tmp_path / "facts.csv")
        assert copy.ask("who makes anvils").text == "Acme makes anvils."
        copy.stop()


def test_lost_starter_knowledge_is_read_again(starter, tmp_path):
    for folder in ("log", "keys"):
        if (starter.home.root / folder).exists():
            shutil.copytree(starter.home.root / folder, tmp_path / folder)
    home = starter.home.locate(tmp_path)
    damage(home, 2)
    assert repair(home).lost
    healed = Household(tmp_path, starter=True, embed=False)
    assert healed.ask("what is the capital of Peru").text == "The capital of Peru is Lima."
    assert healed.call("knowledge", "digest") == starter.call("knowledge", "digest")
    healed.stop()
