from datetime import UTC, datetime, timedelta

import pytest

from max3.actors.fetcher import clock
from max3.actors.fetcher.catalogue import catalogue
from max3.events.fetching import LookupEnded
from tests.actors.curiosity.conftest import Curious
from tests.interfaces.local import resident_of
from tests.stand_ins.web import StandIns

PATIENCE_S = 20  # only a failing test waits so long


class StillClock:
    """It moves only when it is told to, or when someone sleeps by it."""

    def __init__(self):
        self.time, self.slept = datetime.now(UTC), []

    def now(self):
        return self.time

    def sleep(self, seconds, unless):
        self.slept.append(seconds)
        self.advance(seconds=seconds)

    def advance(self, **span):
        self.time += timedelta(**span)


class Online(Curious):
    @property
    def sources(self):
        return resident_of(self, "ana").sources

    def enable(self, *names):
        for name in names or catalogue():
            self.sources.enable(name)
        return self

    def say(self, *turns, **fields):
        return [self.ask(turn, **fields) for turn in turns][-1]

    def work_off(self):
        """Tick the fetcher until nothing is in flight."""
        while True:
            self.call("fetcher", "tick")
            if not (flights := list(self.followers["fetcher"].catch_up()._flights.values())):
                return
            assert all(flight.landed.wait(PATIENCE_S) for flight in flights)

    def collect(self, user="ana"):
        return self.call("orchestrator", "news.collect", user)

    def outcomes(self):
        return [event.payload.outcome for event in self.logged(LookupEnded)]


@pytest.fixture
def time(monkeypatch):
    monkeypatch.setattr(clock, "CLOCK", still := StillClock())
    return still


@pytest.fixture
def web():
    with StandIns() as stand_ins:
        yield stand_ins


@pytest.fixture
def make(tmp_path, web, time, keep):
    def make(name="home", **sources):
        return keep(Online(tmp_path / name, embed=False, sources={"urls": web.urls, "wait_s": PATIENCE_S, **sources}))

    return make


@pytest.fixture
def home(make):
    return make().enable("wikipedia")


@pytest.fixture
def stalled(make, web):
    """Ana has heard "let me check", and Wikipedia is holding her request."""
    home = make(wait_s=0).enable("wikipedia")
    web.fail("stall")
    assert home.say("who is Orla Venn?", "look it up").text.startswith("Let me check")
    assert web.stalled.wait(PATIENCE_S)
    return home
