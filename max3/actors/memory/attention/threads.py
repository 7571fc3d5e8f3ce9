"""One member's working memory. Threads are worked out from their statements, so an erased one leaves nothing."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from max3.events.attention import ThreadClosed, ThreadRaised
from max3.events.memory import StatementKept
from max3.language.salience import Gist, gist_of

MOST_OPEN = 12
HALF_LIFE = timedelta(hours=48)
FAINTEST = 0.02  # about ten days after a problem was told
HORIZON = timedelta(days=30)  # what is dated this near stays open, however faint
MOST_WEIGHED = 300  # statements within the horizon, the latest first: more than that can't reach the twelve
REPEAT = 0.15  # what telling it again adds
SAME = 0.6  # the share of their topics that two tellings of one thing have in common
LASTING = 0.8  # the salience that makes an episode


@dataclass
class Moment:
    id: str
    seq: int
    turn: str
    kept_at: datetime
    said: StatementKept

    @cached_property
    def gist(self) -> Gist:
        """Read when it is first needed, so that a start doesn't pay for years of statements."""
        about = self.said.about
        return gist_of(self.said.text, about is not None, about is not None and about.end > self.said.at)

    @cached_property
    def due(self) -> tuple[datetime, datetime] | None:
        """The time to come that it mentions. Of a month or a year, only the start draws attention."""
        about = self.said.about
        if about is None or about.end <= self.said.at:
            return None
        return about.start, about.start if about.grain in ("month", "year") else about.end

    def distance(self, now: datetime) -> timedelta:
        """From when it was told or from when it happens, whichever is nearer."""
        since = now - self.said.at
        return min(since, max(self.due[0] - now, now - self.due[1], timedelta())) if self.due else since

    def retells(self, other: "Moment") -> bool:
        mine, theirs = self.gist.topic, other.gist.topic
        return len(mine & theirs) >= SAME * len(mine | theirs)

    def ends(self, other: "Moment") -> bool:
        """It must be about that and little else: "I found my keys" doesn't end "I lost my wallet"."""
        mine, theirs = self.gist.topic, other.gist.topic
        is_about_it = 2 * len(mine & theirs) > min(len(mine), len(theirs)) or 2 * len(mine & theirs) >= len(mine) > 1
        return self.gist.resolves and other.gist.kind not in ("loss", "news") and is_about_it


class Thread(NamedTuple):
    tellings: tuple[Moment, ...]  # the latest first
    salience: float

    @property
    def latest(self) -> Moment:
        return self.tellings[0]


@dataclass
class Mind:
    moments: dict[str, Moment] = field(default_factory=dict)
    raised: list[ThreadRaised] = field(default_factory=list)
    closed: list[ThreadClosed] = field(default_factory=list)
    slept_at: datetime | None = None
    slept_through: int = 0

    def threads(self, now: datetime, outdated: Collection[str]) -> list[Thread]:
        """The most salient first. `outdated` are the turns whose facts have since been corrected or replaced."""
        closed = {statement for closing in self.closed if closing.at <= now for statement in closing.statements}
        near = [m for m in self.moments.values() if m.said.at <= now and m.distance(now) <= HORIZON]
        near = sorted(near, key=lambda moment: (moment.distance(now), -moment.seq))[:MOST_WEIGHED]
        endings = [moment for moment in near if moment.gist.resolves]
        unended = [
            moment
            for moment in near
            if moment.id not in closed and moment.turn not in outdated
            if not any(_order(later) > _order(moment) and later.ends(moment) for later in endings)
        ]
        found = []
        for tellings in retellings(unended):
            latest = tellings[0]
            salience = strength(tellings) * 0.5 ** (latest.distance(now) / HALF_LIFE)
            if salience >= FAINTEST or (latest.due and latest.due[0] > now):
                found.append(Thread(tellings, salience))
        return sorted(found, key=lambda thread: (-thread.salience, -thread.latest.seq))[:MOST_OPEN]

    def lasting(self) -> Iterator[Moment]:
        """What the next sleep will make an episode of."""
        unslept = [moment for moment in self.moments.values() if moment.seq > self.slept_through]
        for start in range(0, len(unslept), MOST_WEIGHED):
            for tellings in retellings(unslept[start : start + MOST_WEIGHED]):
                if strength(tellings) >= LASTING:
                    yield tellings[0]


def _order(moment: Moment) -> tuple[datetime, int]:
    return moment.said.at, moment.seq


def retellings(moments: Collection[Moment]) -> list[tuple[Moment, ...]]:
    """Those that matter, with the tellings of one thing together."""
    groups: list[list[Moment]] = []
    for moment in sorted((moment for moment in moments if moment.gist.salience), key=_order, reverse=True):
        if group := next((group for group in groups if group[0].retells(moment)), None):
            group.append(moment)
        else:
            groups.append([moment])
    return list(map(tuple, groups))


def strength(tellings: tuple[Moment, ...]) -> float:
    return min(1.0, max(moment.gist.salience for moment in tellings) + REPEAT * (len(tellings) - 1))
