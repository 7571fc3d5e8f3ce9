"""What a repair keeps, says and refuses."""

from pathlib import Path

import pytest

from max3.config.errors import MaxError
from max3.events.system import EventLost
from max3.storage import durable
from max3.storage.log import writer as writing
from max3.storage.log.repair import Repair, repair
from max3.storage.log.segments import list_segments
from tests.storage.log.logs import batches_of, files, flip, held_by, opened, read


def test_repair_keeps_the_damaged_file_drops_the_caches_and_says_when_the_loss_was(home, events):
    path = list_segments(home.log)[-1]
    flip(path, batches_of(path)[-1].end - 20)
    damaged = path.read_bytes()
    home.graph.mkdir(parents=True)
    done = repair(home)
    assert (Path(done.set_aside) / path.name).read_bytes() == damaged
    assert not home.cache.exists()
    [loss] = done.lost
    assert loss.describe().startswith(f"Lost events 23 to 24 of segment {path.name}")
    assert f"after {events[21].time:%Y-%m-%d %H:%M:%S}" in loss.describe()


def test_an_interrupted_repair_can_be_run_again(home, events, monkeypatch):
    first, second, *_ = list_segments(home.log)
    lost = held_by(batches_of(first) + batches_of(second))
    flip(first, -20)
    flip(second, -20)
    replace = durable.replace

    def stop_at_second(path, data):
        if path == second:
            raise KeyboardInterrupt
        replace(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(durable, "replace", stop_at_second)
        with pytest.raises(KeyboardInterrupt):
            repair(home)
    repair(home)
    after = read(home)
    assert {event.seq for event in after if isinstance(event.payload, EventLost)} == lost
    assert after[len(lost) : len(events)] == events[len(lost) :]


def test_repair_leaves_a_sound_log_alone(home, events):
    before = files(home)
    assert repair(home) == Repair()
    assert files(home) == before


def test_repair_is_locked_out_by_a_writer(home, monkeypatch):
    monkeypatch.setattr(writing, "LOCK_WAIT_S", 0)
    with opened(home), pytest.raises(MaxError, match="Another process"):
        repair(home)
