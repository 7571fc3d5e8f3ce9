"""The journal. It is made of world events alone, so nothing that a member said or did can get into it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from max3.actors.reflection.report import Entry
from max3.actors.reflection.wording import DATA, counted
from max3.events.cognition import HypothesisHeld, HypothesisSettled
from max3.events.curiosity import ConjectureSettled
from max3.events.envelope import Draft, Event, new_id
from max3.events.knowledge import RowsAdded
from max3.events.learning import SettingAdopted, SettingReverted, SettingTried, Studied, Wondered
from max3.events.reflection import JournalWritten, Line, RestBegan
from max3.events.registry import Payload
from max3.events.system import DamageRepaired, TailRecovered
from max3.language.phrasing import listed

LINES = DATA["journal"]


def _read(rows: Sequence[RowsAdded]) -> str:
    """Only MAX's own sources are named: a file's name may say whose it is."""
    names = [*dict.fromkeys(each.source for each in rows if each.curated)]
    names += [LINES["files"]] * any(not each.curated for each in rows)
    return counted(LINES["read"], sum(each.rows for each in rows), sources=listed(names))


def _studied(studies: Sequence[Studied]) -> str:
    last, text = studies[-1], counted(LINES["studied"], studies[-1].facts)
    return f"{text} {LINES['held_out'].format(share=last.held_out.hits1)}" if last.held_out else text


def _wondered(doubts: Sequence[Wondered]) -> str:
    counts = {kind: sum(len(getattr(each, kind)) for each in doubts) for kind in ("surprises", "conjectures")}
    return str(LINES["wondered"].format(what=listed([counted(LINES[kind], n) for kind, n in counts.items() if n])))


def _settled(verdicts: Sequence[ConjectureSettled]) -> str:
    proved = sum(each.proved for each in verdicts)
    return counted(LINES["settled"], len(verdicts), proved=proved, refuted=len(verdicts) - proved)


def _dreamt(held: Sequence[HypothesisHeld]) -> str:
    return counted(LINES["dreamt"], len(held), claim=max(held, key=lambda each: each.confidence).claim.rstrip("."))


def _tally(phrase: str) -> Callable[[Sequence[Payload]], str]:
    return lambda payloads: counted(LINES[phrase], len(payloads))


# A line for each type, in this order.
TELLERS: dict[type[Payload], Callable[..., str]] = {
    RowsAdded: _read,
    Studied: _studied,
    Wondered: _wondered,
    ConjectureSettled: _settled,
    SettingTried: _tally("tried"),
    SettingAdopted: _tally("adopted"),
    SettingReverted: _tally("reverted"),
    HypothesisHeld: _dreamt,
    HypothesisSettled: _tally("tested"),
    RestBegan: _tally("rested"),
    TailRecovered: _tally("recovered"),
    DamageRepaired: _tally("repaired"),
}


def _is_news(payload: Payload) -> bool:
    match payload:
        case RowsAdded():
            return payload.part == "facts" and payload.rows > 0
        case Wondered():
            return bool(payload.surprises or payload.conjectures)
    return type(payload) in TELLERS


def _lines(events: Sequence[Event]) -> Iterator[Line]:
    for kind, tell in TELLERS.items():
        if found := [event for event in events if isinstance(event.payload, kind)]:
            yield Line(text=tell([event.payload for event in found]), events=tuple(event.seq for event in found))


class Page(NamedTuple):
    event_id: str
    lines: tuple[Line, ...]


class Diary:
    """Each event is told once, whatever becomes of the clock or the time zone: a written line names its events."""

    folds: tuple[type[Payload], ...] = (*TELLERS, JournalWritten)

    def __init__(self) -> None:
        self._untold: dict[date, list[Event]] = defaultdict(list)
        self._pages: dict[date, Page] = {}

    def fold(self, event: Event) -> None:
        if isinstance(written := event.payload, JournalWritten):
            before = self._pages.get(written.day, Page(event.id, ()))
            self._pages[written.day] = before._replace(lines=before.lines + written.lines)
            told = {seq for line in written.lines for seq in line.events}
            left = {day: [each for each in events if each.seq not in told] for day, events in self._untold.items()}
            self._untold = defaultdict(list, {day: events for day, events in left.items() if events})
        elif _is_news(event.payload):
            self._untold[event.time.astimezone().date()].append(event._replace(table=None))

    def due(self, before: date) -> list[Draft]:
        return [
            Draft(JournalWritten(day=day, lines=tuple(_lines(events))), new_id(), once=f"journal/{events[0].id}")
            for day, events in sorted(self._untold.items())
            if day < before
        ]

    def entries(self, day: date | None, with_untold: bool) -> list[Entry]:
        untold, found = self._untold if with_untold else {}, []
        for each in sorted({*self._pages, *untold}):
            if day in (None, each):
                page = self._pages.get(each)
                lines = (*(page.lines if page else ()), *_lines(untold.get(each, ())))
                text, event_id = " ".join(line.text for line in lines), page.event_id if page else None
                found.append(Entry(day=each, text=text, lines=lines, written=each not in untold, event_id=event_id))
        return found
