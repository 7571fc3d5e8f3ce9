"""Answers that come after "let me check": who has yet to hear what."""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from typing import Literal

from max3.actors.fetcher.ledger import Ledger, Lookup
from max3.actors.reports import Announcement
from max3.actors.skills.lookups.wording import REPLIES, told, trouble
from max3.events.conversation import Answer, Citation
from max3.events.envelope import Draft
from max3.events.fetching import LookupTold

YOUR_LOOKUP = "your lookup"
FRESH = timedelta(minutes=10)  # after that, whoever asked aloud may have left the room


def _news(lookup: Lookup, ledger: Ledger, now: datetime) -> Literal["delay", "end"] | None:
    news: Literal["delay", "end"] | None = "end" if lookup.ended else "delay" if trouble(lookup, ledger, now) else None
    return None if news in lookup.told else news


def untold(ledger: Ledger, member: str, now: datetime) -> list[Lookup]:
    """A question that was asked twice is answered once."""
    waiting = (lookup for lookup in ledger.of(member) if _news(lookup, ledger, now))
    return list({frozenset(lookup.keys): lookup for lookup in waiting}.values())


def marks(lookup: Lookup, ledger: Ledger, now: datetime) -> list[Draft]:
    """That its owner has now heard how it stands, and so of any equal lookup of theirs."""
    same = [lookup, *(one for one in ledger.of(lookup.owner) if one.keys == lookup.keys and one.id != lookup.id)]
    news = _news(lookup, ledger, now)
    return [
        one.draft(LookupTold(lookup=one.id, news=news), news)
        for one in same
        if news and _news(one, ledger, now) == news
    ]


def late(lookup: Lookup, ledger: Ledger, now: datetime) -> Answer:
    answer = told(lookup, ledger, now)
    if lookup.found:
        return answer.model_copy(update={"text": REPLIES["late"].format(term=lookup.found.step.term, text=answer.text)})
    source = Citation(source=YOUR_LOOKUP, retrieved_at=lookup.asked.at, event_id=lookup.id)
    return answer.model_copy(update={"sources": (source,)})  # so that the reply which carries it is erased with it


def announcements(ledger: Ledger, names: Mapping[str, str], now: datetime) -> Iterator[Announcement]:
    """The room hears only that there is an answer. It is given to the voice that asked."""
    for lookup in ledger.of(*names):
        if lookup.asked.is_aloud and lookup.ended and "end" not in lookup.told and now - lookup.ended.at < FRESH:
            name = names[lookup.owner]
            yield Announcement(key=lookup.ended_id, member=name, text=REPLIES["announcement"].format(name=name.title()))
