"""Which of the world's gaps to look up in idle time."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta

from max3.actors.curiosity.report import Lead
from max3.actors.fetcher.catalogue import catalogue
from max3.actors.fetcher.ledger import Ledger, key_of
from max3.actors.skills.lookups.planning import is_of_the_household, is_secret, plan
from max3.actors.skills.lookups.subjects import Subject
from max3.events.fetching import LookupAsked
from max3.events.household import HOUSEHOLD

DAY = timedelta(days=1)


def public(ledger: Ledger) -> set[str]:
    """The enabled sources whose findings join the world's."""
    return {name for name in ledger.enabled if name in catalogue() and not catalogue()[name].is_private}


def spent(ledger: Ledger, now: datetime) -> int:
    return sum(abs(now - lookup.asked.at) < DAY for lookup in ledger.of(HOUSEHOLD))


def chosen(leads: Iterable[Lead], ledger: Ledger, members: Collection[str], now: datetime) -> Iterator[LookupAsked]:
    """In the order of the leads. A gap that one source left open goes to the next, and back after its time to live."""
    sources, done = public(ledger), set(_done(ledger, now))
    for lead in leads:
        if lead.gap.private or lead.is_fetched:
            continue
        found = plan(lead.asked, Subject(lead.gap.subject, is_public=True))
        steps = tuple(step for step in found.within(sources) if key_of(step) not in done)
        if steps and not is_secret(found) and not is_of_the_household(found, members):
            done.update(map(key_of, steps))
            yield LookupAsked(question=lead.asked, steps=steps, at=now)


def _done(ledger: Ledger, now: datetime) -> Iterator[tuple[str, str, str]]:
    """A source that failed is worth another try the next day."""
    for lookup in ledger.of(HOUSEHOLD):
        for step in lookup.asked.steps:
            tried, source = lookup.tried.get(step.source), catalogue().get(step.source)
            if source and (tried or (lookup.found and lookup.found.step == step)):
                lasts = DAY if tried and tried.why else source.time_to_live
                if abs(now - (lookup.ended.at if lookup.ended else now)) < lasts:
                    yield key_of(step)
