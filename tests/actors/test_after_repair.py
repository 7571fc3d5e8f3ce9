"""Whichever batch a repair loses, the resident starts and keeps the rest."""

import shutil

from max3.sources import READERS
from max3.sources.reading import Builder, Reading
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


def few_rows(source, description=None):
    """In place of a starter source, which takes many seconds to read. Both know Peru, so they are linked."""
    builder = Builder(0.95)
    for name, category in [("Peru", "country"), ("Lima", "city")]:
        builder.name(builder.entity(f"{source}:{name}", name, category, 8, description), name)
    builder.fact(f"{source}:Peru", "capital", f"{source}:Lima")
    return lambda folder: Reading(builder.rows(), curated=True, rejected=[])


def test_lost_starter_knowledge_is_read_again(tmp_path, monkeypatch):
    monkeypatch.setitem(READERS, "geonames", few_rows("geonames"))
    monkeypatch.setitem(READERS, "wordnet", few_rows("wordnet", "a place in South America"))
    household = Household(tmp_path, starter=True, embed=False)
    digest, rows = household.call("knowledge", "digest"), [e.seq for e in household.events() if e.table]
    household.stop()
    assert rows[0] == 2
    damage(household.home, 2)
    assert repair(household.home).lost
    household.start()
    assert household.ask("what is the capital of Peru").text == "The capital of Peru is Lima."
    assert household.call("knowledge", "digest") == digest
    household.stop()
