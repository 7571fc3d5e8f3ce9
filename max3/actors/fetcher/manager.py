"""Work through the queue. Each source has one request out at a time, and no source waits for another."""

import threading
import time
from collections import Counter
from datetime import datetime, timedelta

from max3.actors.fetcher import clock, landing
from max3.actors.fetcher.backoff import LONGEST_QUEUED, OUTAGES
from max3.actors.fetcher.catalogue import catalogue, discovered, named
from max3.actors.fetcher.flight import Flight
from max3.actors.fetcher.http import Http, Pace
from max3.actors.fetcher.ledger import Ledger, Lookup
from max3.actors.fetcher.overview import letter_of, state_of
from max3.actors.fetcher.report import Letter, Overview, SourceState, Switch
from max3.actors.machine.quiet import is_resting
from max3.actors.manager import Manager, Runtime, Setup, concurrent, peer
from max3.actors.runtime.upkeep.watching.work import waiting
from max3.config.errors import MaxError
from max3.events.envelope import Draft, Event, new_id
from max3.events.fetching import LookupRetried, SourceRecovered, SourceSwitched, Step, Trouble
from max3.events.household import HOUSEHOLD
from max3.sources.online.source import Source

SLOW = timedelta(seconds=3)  # a lookup that is behind so old a request goes to its next source instead


class Fetcher(Manager):
    """Results are logged under the follower's lock, so never for a lookup whose erasure has been acknowledged."""

    name = "fetcher"
    folds = Ledger.folds

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        self._ledger, self._clock = Ledger(), clock.CLOCK
        self._began = self._clock.now()
        self._flights: dict[str, Flight] = {}  # by source, as are the next two
        self._paces: dict[str, Pace] = {}
        self._failures: Counter[str] = Counter()  # in a row
        self._landing, self._landings = threading.Condition(), 0

    def fold(self, event: Event) -> None:
        self._ledger.fold(event)

    def settle(self) -> None:
        for flight in self._flights.values():
            if not any(map(flight.serves, self._ledger.open())):  # forgotten, cancelled or switched off
                flight.cancelled.set()

    def close(self) -> None:
        for flight in self._flights.values():
            flight.cancelled.set()

    def tick(self) -> None:
        while (self._flights or self._ledger.open()) and (drafts := self._land() or self._dispatch()):
            position, receipts = self.log.position(), self.append(drafts)
            self.catch_up()
            for draft, receipt in zip(drafts, receipts, strict=True):
                if receipt.seq <= position and draft.causation_id:  # it was logged and erased, so it never will be
                    self._ledger.drop({draft.causation_id})

    def advance(self, lookup: str) -> tuple[Lookup | None, bool]:
        """The lookup after a tick, and whether a source of its own is at work."""
        self.setup.home.require_writable()
        self.tick()
        found = self._ledger.get(lookup)
        return found, bool(found and any(step.source in self._flights for step in found.remaining))

    @concurrent
    def wait(self, lookup: str, seconds: float) -> Lookup | None:
        """Until it has ended, or must wait for a retry, or the time is up."""
        deadline = time.monotonic() + seconds
        while True:
            seen = self._landings
            found, is_under_way = peer(self.runtime, Fetcher).advance(lookup)
            if not is_under_way or (left := deadline - time.monotonic()) <= 0:
                return found
            with self._landing:
                if self._landings == seen:
                    with waiting(left):
                        self._landing.wait(left)

    def _note_landing(self) -> None:
        with self._landing:
            self._landings += 1
            self._landing.notify_all()

    def _land(self) -> list[Draft]:
        for name, flight in list(self._flights.items()):
            if not flight.landed.is_set():
                continue
            del self._flights[name]
            if not flight.cancelled.is_set():
                now, served = self._clock.now(), list(filter(flight.serves, self._ledger.open()))
                self._failures[name] = self._failures[name] + 1 if flight.failure else 0
                health = landing.for_the_source(flight, self._ledger.holds.get(name), self._failures[name], now)
                return [*health, *landing.for_lookups(flight, served, now)]
        return []

    def _dispatch(self) -> list[Draft]:
        """Send what is due, members' first. It returns the endings that need no request."""
        now, drafts, sources = self._clock.now(), [], catalogue()
        for lookup in sorted(self._ledger.open(), key=lambda lookup: lookup.owner == HOUSEHOLD):
            steps = [(step, sources[step.source]) for step in lookup.remaining if step.source in sources]
            if any(flight.serves(lookup) for flight in self._flights.values()):
                continue
            if not steps or now - lookup.since > LONGEST_QUEUED:
                drafts.append(landing.given_up(lookup, now))
            elif lookup.owner != HOUSEHOLD or not is_resting(self.setup.home):
                drafts += self._send(lookup, steps, now)
        return drafts

    def _send(self, lookup: Lookup, steps: list[tuple[Step, Source]], now: datetime) -> list[Draft]:
        for step, source in steps:
            if found := self._ledger.fresh(step, source, lookup.owner, now):
                return [landing.answered(lookup, found, now)]
            tried, ahead = lookup.tried.get(source.name), self._flights.get(source.name)
            if self._ledger.held(source.name, now) or (tried and tried.retry_at and now < tried.retry_at):
                continue
            if ahead and now - ahead.began > SLOW:
                continue
            if not ahead:
                flight = Flight(source, step, lookup.owner, self._clock)
                pace = self._paces.setdefault(source.name, Pace(source.pause_s, self._clock, self._began))
                client = Http(source, self.setup.settings.sources, pace, self._clock, flight.cancelled)
                self._flights[source.name] = flight
                flight.take_off(client, self._note_landing)
            break
        return []

    def _state(self, source: Source) -> SourceState:
        return state_of(source, self._ledger, self.setup.settings.sources.urls, self._clock.now())

    def _letters(self, lookups: list[Lookup]) -> list[Letter]:
        return [letter_of(lookup, self._ledger, self._clock.now()) for lookup in lookups]

    def _dead(self, member: str | None) -> list[Lookup]:
        return [one for one in self._ledger.dead() if one.owner in (HOUSEHOLD, member)]

    def overview(self, member: str | None) -> Overview:
        queue = [lookup for lookup in self._ledger.of(HOUSEHOLD, member or "") if not lookup.ended]
        sources = list(map(self._state, catalogue().values()))
        dead = self._letters(self._dead(member))
        return Overview(sources=sources, queue=self._letters(queue), dead_letters=dead, faults=discovered().faults)

    def switch(self, request: Switch) -> SourceState:
        source, key = named(request.name), request.correlation_id
        self.setup.home.require_writable()
        if request.enabled != (source.name in self._ledger.enabled):
            self.append([Draft(SourceSwitched(source=source.name, enabled=request.enabled), key, once=key)])
            self.catch_up()
        return self._state(source)

    def broken(self) -> dict[str, Trouble]:
        """The sources that are on, and whose breaker is open or on trial."""
        holds = self._ledger.holds.values()
        return {hold.source: hold.why for hold in holds if hold.openings and hold.source in self._ledger.enabled}

    def revive(self, source: str) -> int | None:
        """Queue again what an outage of this source killed, and count it. None if the source is off.

        Nobody asks for this, so it is done once, only while the question is recent, and never if since then one of
        its sources has been switched off or its owner marked a child.
        """
        if source not in self._ledger.enabled:
            return None
        now = self._clock.now()
        ready = [
            one
            for one in self._ledger.dead()
            if not one.retries and one.ended and now - one.ended.at < LONGEST_QUEUED
            if source in (names := {step.source for step in one.asked.steps}) and names.isdisjoint(one.struck)
            if (tried := one.tried.get(source)) is None or tried.why in OUTAGES
        ]
        if ready:
            self.append([one.draft(LookupRetried(lookup=one.id, at=now), "retried") for one in ready])
        return len(ready)

    def retry(self, member: str | None, lookup: str | None) -> list[Letter]:
        """Queue dead letters again. That shuts their sources' breakers too, but a Retry-After still holds."""
        self.setup.home.require_writable()
        dead = [one for one in self._dead(member) if not lookup or one.id == lookup.upper()]
        if lookup and not dead:
            raise MaxError(f"You have no dead letter {lookup!r}. `max3 sources queue` lists them.")
        names = {step.source for one in dead for step in one.asked.steps} & self._ledger.enabled
        ready = [one for one in dead if any(step.source in names for step in one.asked.steps)]
        if dead and not ready:
            raise MaxError(f"Its source is off. Run `max3 sources enable {dead[0].asked.steps[0].source}` first.")
        now, holds = self._clock.now(), self._ledger.holds
        shut = [name for name in sorted(names) if name in holds and not holds[name].is_its_wish]
        if ready:
            drafts = [one.draft(LookupRetried(lookup=one.id, at=now), "retried") for one in ready]
            self.append([*drafts, *(Draft(SourceRecovered(source=name), new_id()) for name in shut)])
            self.catch_up()
        return self._letters([again for one in ready if (again := self._ledger.get(one.id))])
