import json

import pytest

from max3.config.errors import NewerLogError
from max3.events.envelope import Draft, new_id
from max3.events.registry import REGISTRY, Payload, event
from max3.storage.log import frames
from max3.storage.log.audit import audit
from max3.storage.log.repair import repair
from max3.storage.log.segments import list_segments
from max3.storage.log.view import LogView
from tests.storage.log.logs import extend, files, fill, flip, opened, read

NAME = "test.pet.seen"


@pytest.fixture
def version():
    """Registers the given version of a type, in place of any other, until the test ends."""

    class First(Payload):
        name: str

    class Second(Payload):
        pet: str

    class Third(Second):
        legs: int

    upgrades = (lambda old: {"pet": old["name"]}, lambda old: {**old, "legs": 4})

    def register(number, personal=False):
        REGISTRY.pop(NAME, None)
        return event(NAME, personal=personal, upgrades=upgrades[: number - 1])((First, Second, Third)[number - 1])

    yield register
    REGISTRY.pop(NAME, None)


def store(home, payload, owner=None):
    with opened(home) as writer:
        writer.append([Draft(payload, new_id(), owner=owner)])


@pytest.mark.parametrize("owner", [None, "member-1"])
def test_old_versions_are_upgraded_as_they_are_read(home, version, owner):
    store(home, version(1, bool(owner))(name="Rex"), owner)
    store(home, version(2, bool(owner))(pet="Tom"), owner)
    third = version(3, bool(owner))
    store(home, third(pet="Polly", legs=2), owner)
    before = files(home)
    expected = [third(pet="Rex", legs=4), third(pet="Tom", legs=4), third(pet="Polly", legs=2)]
    assert [event.payload for event in read(home)] == expected
    assert files(home) == before


def test_a_table_shows_the_current_version(home, version):
    store(home, version(1)(name="Rex"))
    version(2)
    [row] = LogView(home, "ana").table().to_pylist()
    assert (row["version"], json.loads(row["payload"])) == (2, {"pet": "Rex"})


@pytest.fixture(params=["format", "type", "version"])
def newer(request, home, version, monkeypatch):
    fill(home, 4)
    if request.param == "format":
        with monkeypatch.context() as patch:
            patch.setattr(frames, "FORMAT", frames.FORMAT + 1)
            fill(home, 4)
    else:
        store(home, version(2)(pet="Rex"))
        version(1) if request.param == "version" else REGISTRY.pop(NAME)
    return home


@pytest.mark.parametrize("action", [opened, audit, repair, read, lambda home: LogView(home, "ana").last(5)])
def test_a_newer_log_is_refused_with_every_byte_unchanged(newer, action):
    extend(list_segments(newer.log)[-1], b"torn")
    before = files(newer)
    with pytest.raises(NewerLogError, match="Upgrade MAX"):
        action(newer)
    assert files(newer) == before


def test_repair_leaves_even_the_damage_in_a_newer_log(newer):
    flip(list_segments(newer.log)[0], -20)
    before = files(newer)
    with pytest.raises(NewerLogError):
        repair(newer)
    assert files(newer) == before
