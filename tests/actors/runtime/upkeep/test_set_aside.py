"""An event that always crashes a manager is set aside, and no other is."""

import errno
from contextlib import suppress

import pytest

from max3.actors.memory.manager import Memory
from max3.actors.runtime.upkeep.watching import trial
from max3.actors.runtime.upkeep.watching.pulse import Stall
from max3.actors.runtime.upkeep.watching.trial import FOLDING, TRIES, Trial
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.events.conversation import UtteranceHeard
from max3.events.memory import FactLearned, StatementKept
from max3.events.privacy import Erased
from max3.events.system import EventSetAside
from max3.events.upkeep import Repaired
from max3.storage.log.fork import fork
from tests.actors.runtime.scribe import scribe
from tests.household import Household


@pytest.fixture(autouse=True)
def _no_pause(monkeypatch):
    monkeypatch.setattr(trial, "APART_S", 0)


def spoil(patch, is_poison, error):
    fold = Memory.fold

    def failing(self, event):
        fold(self, event)  # so that it is left half done
        if is_poison(event.payload):
            raise error

    patch.setattr(Memory, "fold", failing)


def is_of_the_van(payload):
    return isinstance(payload, FactLearned | StatementKept) and "van" in payload.model_dump_json()


def persist(follower, tries=4 * TRIES):
    for _ in range(tries):
        with suppress(Exception):
            return follower.catch_up()
    return None


def test_the_rest_goes_on_and_restarts_replays_and_a_retry_agree(household, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        spoil(patch, is_of_the_van, ValueError("my van is red"))
        household.ask("my van is red")
        assert persist(household.followers["memory"])
        household.ask("my cat is called Pickle")
        assert "Pickle" in household.ask("what is my cat called").text
        assert "red" not in household.ask("what colour is my van").text
        digest = household.digest()
        household.rest()
    told = household.payloads(EventSetAside | Repaired)
    assert {one.cause for one in told if isinstance(one, EventSetAside)} == {"ValueError"}
    assert not any("van" in one.model_dump_json() for one in told)

    household.restart()
    assert household.digest() == digest
    fork(household.home, None, Home.locate(tmp_path / "past"))
    past = Household(tmp_path / "past")
    assert past.digest() == digest
    past.stop()

    household.followers["memory"].retry()
    assert "red" in household.ask("what colour is my van").text
    digest = household.digest()
    household.followers["memory"].rebuild()
    assert household.digest() == digest


def wrapped(cause):
    error = RuntimeError("the engine failed")
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    "error",
    [
        MaxError("The writer manager did not come back."),
        MemoryError(),
        RuntimeError("IO: No space left on device (os error 28)"),
        wrapped(OSError(errno.EMFILE, "")),
    ],
)
def test_a_fault_that_is_not_the_events_sets_nothing_aside(household, monkeypatch, error):
    with monkeypatch.context() as patch:
        spoil(patch, is_of_the_van, error)
        household.ask("my van is red")
        assert not persist(household.followers["memory"])
    assert not household.payloads(EventSetAside)


def test_an_erasure_is_never_set_aside_and_its_manager_serves_nothing(household, monkeypatch):
    household.ask("my van is red")
    spoil(monkeypatch, lambda payload: isinstance(payload, Erased), KeyError())
    with suppress(KeyError):
        household.ask("forget my van")
    assert not persist(household.followers["memory"])
    with pytest.raises(MaxError, match="privacy forbids"):
        household.recall("van")
    assert not household.payloads(EventSetAside)
    assert [one.outcome for one in household.payloads(Repaired)] == ["failed"]


STOPPED = Stall(doing="", token="", how="stopped", share=1)
HUNG = Stall(doing="fold", token=FOLDING, how="blocked", share=1)


@pytest.mark.parametrize(
    ("ends", "is_set_aside"),
    [([None] * TRIES, True), ([None] * (TRIES - 1), False), ([HUNG] * 2, True), ([STOPPED] * TRIES, False)],
)
def test_the_ends_of_processes_count_against_the_event_in_hand(household, tmp_path, ends, is_set_aside):
    household.ask("hello")
    (heard,) = (event.seq for event in household.logged(UtteranceHeard))
    tried = Trial(tmp_path / "trial")
    for stall in ends:
        tried.hold(heard)
        tried = Trial(tmp_path / "trial", stall)
    (follower := scribe(household, tried)).catch_up()
    assert follower.skipping.positions == ({heard} if is_set_aside else set())
    assert Trial(tmp_path / "trial").strikes(heard) == 0

    follower.retry()
    follower.catch_up()
    assert [one.text for one in household.payloads(StatementKept)] == ["hello"]
