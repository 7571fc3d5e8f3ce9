"""MAX's own state and its rest, and what it does with idle time: the journal and dreams."""

import math
import secrets
import threading
import time
from datetime import UTC, date, datetime, timedelta

from max3.actors.exchange.net.serving import Served, served
from max3.actors.machine.meter import Meter
from max3.actors.machine.quiet import is_resting, quiet_for, rest_until
from max3.actors.manager import Manager, Runtime, Setup, concurrent, peer
from max3.actors.reflection import dreaming, wording
from max3.actors.reflection.dreams import DreamBook, Link
from max3.actors.reflection.effort import Effort
from max3.actors.reflection.journal import Diary
from max3.actors.reflection.lessons import Lessons, described
from max3.actors.reflection.report import Dreams, Journal, Lesson, Pause, Rest, State
from max3.actors.reflection.state import gauges
from max3.actors.reflection.tidings import Tidings
from max3.actors.reflection.wording import REPLIES
from max3.actors.runtime.failures import recent_errors
from max3.config.errors import MaxError
from max3.events.envelope import Draft, Event, new_id
from max3.events.reflection import Dreamt, RestBegan, RestEnded

SAMPLE_S = 5
FRESH_S = 0.5  # processor time is counted in hundredths of a second, so a shorter sample is mostly noise
WRITING_QUIET_S, DREAMING_QUIET_S = 3, 60  # a dream takes a process of its own, so it waits for a real lull
RETRY_S = 3600  # after a dream has failed
SEEDS = 1 << 30


class Reflection(Manager):
    name = "reflection"
    folds = (*Diary.folds, *DreamBook.folds, *Tidings.folds, RestBegan, RestEnded)
    folds_recent = Tidings.folds_recent

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        self._home, self._wanted = setup.home, setup.settings.reflection
        self._diary, self._book, self._tidings = Diary(), DreamBook(), Tidings()
        self._meter, self._effort = Meter(setup.home), Effort(time.time())
        self._rest_ends = 0.0  # in seconds since 1970
        self._posted: float | None = None  # the same, as other processes were last told it
        self._dreaming, self._is_closed = threading.Lock(), False
        self._dream_at = time.monotonic() + DREAMING_QUIET_S  # a start is no lull

    def fold(self, event: Event) -> None:
        for part in (self._diary, self._book, self._tidings):
            part.fold(event)
        if isinstance(event.payload, RestBegan):
            self._rest_ends = event.payload.until.timestamp() if event.payload.until else math.inf
        elif isinstance(event.payload, RestEnded):
            self._rest_ends = 0.0

    def settle(self) -> None:
        if self._posted != self._rest_ends and not self._home.read_only:
            rest_until(self._home, self._rest_ends)
            self._posted = self._rest_ends

    def tick(self) -> None:
        if abs(time.time() - self._effort.at) >= SAMPLE_S:
            self._sample()
            if is_resting(self._home) != self.rest().resting:  # someone has cleared out `run/`
                self._posted = None

    def _sample(self) -> None:
        self._effort.note(time.time(), self._meter.read(), self.rest().resting)

    def idle(self) -> None:
        if self._home.read_only or self.rest().resting or (quiet_s := quiet_for(self._home)) < WRITING_QUIET_S:
            return
        if self._wanted.journal and (due := self._diary.due(datetime.now().astimezone().date())):
            self.append(due)
        is_a_lull = quiet_s >= DREAMING_QUIET_S and time.monotonic() >= self._dream_at
        if self._wanted.dreams and is_a_lull and self._book.is_due(datetime.now(UTC)) and self._net()[0]:
            self._dream_at = time.monotonic() + RETRY_S
            self.dream(new_id())

    def close(self) -> None:
        with self._dreaming:
            self._is_closed = True

    def own_state(self, member: str | None) -> State:
        """From the world's events and this reader's. A replayed home's load is not that of the moment it shows."""
        if not self._home.read_only and (abs(time.time() - self._effort.at) >= FRESH_S or not self._effort.is_known):
            self._sample()
        now, rest = datetime.now().astimezone(), self.rest()
        found = gauges(self._effort, recent_errors(self._home), self._tidings.seen_by(member), now)
        text = f"{wording.of_state(found)} {wording.of_rest(rest, now)}".strip()
        return State(text=text, **dict(rest), **found)

    def rest(self) -> Rest:
        is_on = time.time() < self._rest_ends
        has_end = is_on and math.isfinite(self._rest_ends)
        return Rest(resting=is_on, until=datetime.fromtimestamp(self._rest_ends, UTC) if has_end else None)

    def pause(self, request: Pause) -> Rest:
        self._home.require_writable()
        until = datetime.now(UTC) + timedelta(seconds=request.seconds) if request.seconds else None
        self._switch(RestBegan(until=until), request.correlation_id)
        return self.rest()

    def resume(self, key: str) -> bool:
        """Whether it was resting."""
        self._home.require_writable()
        if was_resting := self.rest().resting:
            self._switch(RestEnded(), key)
        return was_resting

    def _switch(self, change: RestBegan | RestEnded, key: str) -> None:
        self.append([Draft(change, key, once=f"{self.name}/{key}")])
        self.catch_up()

    def journal(self, day: date | None) -> Journal:
        return Journal(entries=self._diary.entries(day, self._wanted.journal), enabled=self._wanted.journal)

    def write(self) -> Journal:
        """All that is not yet written, today's too."""
        self._home.require_writable()
        if not self._wanted.journal:
            raise MaxError("The journal is off. Set reflection.journal to true, and run `max3 down`.")
        if due := self._diary.due(date.max):
            self.append(due)
            self.catch_up()
        return self.journal(None)

    def dreams(self, key: str | None = None) -> Dreams:
        """Those of one night, or of all."""
        nights = self._book.nights
        if found := nights.get(key, []) if key else [dream for night in nights.values() for dream in night]:
            return Dreams(dreams=found)
        has_dreamt = key in nights if key else bool(nights)
        return Dreams(dreams=[], detail=REPLIES["none_kept"] if has_dreamt else self._net()[1])

    def _net(self) -> tuple[Served | None, str]:
        """What to dream with, and why it hasn't. A net that is behind could take a new fact for a dream."""
        if not self._wanted.dreams or not self._book.facts_at:
            return None, REPLIES["no_world" if self._wanted.dreams else "dreams_off"]
        if not (net := served(self._home)) or net.position < self._book.facts_at:
            return None, REPLIES["no_net"]
        return net, REPLIES["not_yet"]

    def before_dreaming(self, key: str) -> tuple[Served | None, frozenset[Link]]:
        return None if key in self._book.nights else self._net()[0], frozenset(self._book.spent)

    @concurrent
    def dream(self, key: str) -> Dreams:
        """Outside the follower's lock, so that it can go on folding. A retry, with the same key, dreams no more."""
        self._home.require_writable()
        itself = peer(self.runtime, Reflection)
        with self._dreaming:
            net, spent = (None, frozenset()) if self._is_closed else itself.before_dreaming(key)
            if net:
                seed = secrets.randbelow(SEEDS)
                considered, held = self.runtime.aside(dreaming.dream, net.folder, seed, spent)
                dreamt = Dreamt(seed=seed, position=net.position, considered=considered, kept=len(held))
                self.append([Draft(each, key, once=f"{self.name}/{key}/{n}") for n, each in enumerate([dreamt, *held])])
        return itself.dreams(key)

    @concurrent
    def lessons(self, member: str) -> list[Lesson]:
        """Read afresh, so that this manager holds nobody's words."""
        lessons = Lessons()
        for event in self.log.events(types=Lessons.folds):
            lessons.fold(event)
        return [described(each, datetime.now().astimezone()) for each in lessons.of(member)]
