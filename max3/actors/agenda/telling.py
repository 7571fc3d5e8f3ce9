"""Questions about the speaker's entries."""

from collections.abc import Sequence
from datetime import timedelta

from max3.actors.agenda import wording
from max3.actors.agenda.book import Entry
from max3.actors.agenda.choosing import Target, day_named, matching, target_of, times_in
from max3.actors.agenda.desk import TURN, Desk
from max3.actors.agenda.hearing import WORDS, Heard
from max3.actors.agenda.wording import say
from max3.actors.turn import Outcome
from max3.events.conversation import Kind
from max3.language.patterns import Match
from max3.language.times import When
from max3.language.times.clocks import DAY, on_the_clock
from max3.language.times.saying import say_period
from max3.language.words import terms

ASKING = frozenset(terms(tuple(WORDS["asking"])))
MOST_TOLD = 10  # more is too much to listen to
RECENT = timedelta(days=2)  # how far back "did I miss any" looks


def told(desk: Desk, intent: str, entries: Sequence[Entry], lines: Sequence[str] = ()) -> Outcome:
    lines = list(lines or (wording.described(entry, desk.turn.now) for entry in entries[:MOST_TOLD]))[:MOST_TOLD]
    more = [say("more", count=len(entries) - MOST_TOLD)] if entries[MOST_TOLD:] else []
    return desk.reply(intent, "answer", " ".join(lines + more), entries[:MOST_TOLD])


def _finished(desk: Desk) -> list[Entry]:
    """Those that have rung of late, the latest last."""
    rung = [(e.rang.due, e) for e in desk.entries if e.rang and timedelta() <= desk.turn.at - e.rang.at <= RECENT]
    return [entry for _, entry in sorted(rung, key=lambda item: item[0])]


def tell(desk: Desk, heard: Heard, match: Match) -> Outcome | None:
    _, what, *flags = match.name.split(".")
    target = target_of(heard, match, heard.times, heard.lengths)
    if "timed" in flags and not target.time:
        return None
    if "following" in flags:
        kind, _, before = (desk.turn.topic.intent if desk.turn.topic else "").partition(".")
        if before != what or not matching(desk, target, desk.open):
            return None
        target = target._replace(kind=kind)
    if "ours" in flags:
        target = target._replace(kind=target.kind or "reminder", is_certain=True)
    if what in ("list", "day") and not (match.slots or flags):  # its template skips words, which may name one
        named = target_of(heard, None)
        target = target._replace(rank=named.rank, terms=named.terms - ASKING)
        if target.is_certain and not matching(desk, target, desk.entries):
            target = target._replace(terms=frozenset())
    match what:
        case "missed":
            return _missed(desk, target)
        case "again":
            return _another_day(desk, heard)
        case "after":
            return _after_those(desk)
        case "left":
            return _time_left(desk, target, flags)
        case "when":
            return _when(desk, target, flags)
        case "day" if not target.terms:
            outcome = on_day(desk, heard)
            return outcome if outcome.answer.sources or target.kind else None  # memory may know of something
    is_asked_plainly = (target.kind == "alarm" and "any" in match.slots) or {"my", "calendar"} <= set(heard.words)
    return _list(desk, heard, target._replace(is_certain=target.is_certain or is_asked_plainly))


def _found(desk: Desk, target: Target) -> list[Entry]:
    return matching(desk, target, desk.open) or matching(desk, target, _finished(desk))[-1:]


def _none(desk: Desk, target: Target, what: str, kind: Kind = "unknown") -> Outcome | None:
    if target.terms and not target.is_certain:
        return None  # "what's the code for the alarm" is for memory
    phrase = "no_such" if target.terms or target.time else "no_others" if desk.arriving else "none"
    return desk.reply(f"{target.kind}.{what}", kind, say(phrase, kind=target.kind))


def _list(desk: Desk, heard: Heard, target: Target) -> Outcome | None:
    if not target.kind:
        return None
    if target.time and target.time.is_dated and not target.terms:
        return on_day(desk, heard, target.kind)
    found = _found(desk, target) if target.terms else matching(desk, target, desk.open)
    if not found and target.kind == "reminder" and not (target.terms or target.time):
        found = desk.open  # someone who asks for reminders would want to hear of a timer
    return told(desk, f"{target.kind}.list", found) if found else _none(desk, target, "list", "answer")


def _time_left(desk: Desk, target: Target, flags: Sequence[str]) -> Outcome | None:
    if target.kind == "reminder" or ("named" in flags and not (target.kind or target.terms)):
        return None
    timers = desk._replace(entries=[entry for entry in desk.entries if entry.made.kind == (target.kind or "timer")])
    if found := _found(timers, target):
        return told(desk, f"{found[0].made.kind}.left", found)
    return (
        _none(desk, target._replace(kind=target.kind or "timer"), "left") if target.kind or "alone" in flags else None
    )


def _when(desk: Desk, target: Target, flags: Sequence[str]) -> Outcome | None:
    """A reminder to buy a card is no answer to "when is mum's birthday", but an event in the calendar would be."""
    if target.kind:
        found = _found(desk, target)
    elif target.terms:
        found = matching(desk, target, [entry for entry in desk.open if entry.made.link == "event" or "task" in flags])
    else:
        found = desk.in_focus[:1] if "focus" in flags else []
    if found:
        return told(desk, f"{found[0].made.kind}.when", found)
    return _none(desk, target, "when") if target.is_certain or target.kind == "alarm" else None


def _another_day(desk: Desk, heard: Heard) -> Outcome | None:
    """As in "and tomorrow?" after a listing."""
    kind, _, what = (desk.turn.topic.intent if desk.turn.topic else "").partition(".")
    if TURN not in desk.context or what not in ("list", "day"):
        return None
    return on_day(desk, heard, kind if what == "list" else None)


def _after_those(desk: Desk) -> Outcome | None:
    heard_of, intent = desk.in_focus, desk.turn.topic.intent if desk.turn.topic else ""
    if not heard_of or not intent.endswith((".list", ".day", ".when")):
        return None
    entries = desk.open
    rest = entries[max((n + 1 for n, entry in enumerate(entries) if entry in heard_of), default=0) :]
    intent, kind = f"{heard_of[0].made.kind}.list", heard_of[0].made.kind
    return told(desk, intent, rest) if rest else desk.reply(intent, "answer", say("no_others", kind=kind))


def _missed(desk: Desk, target: Target) -> Outcome:
    """What is due but can't ring, since it was set by another clock, is told too."""
    now = desk.turn.now
    overdue = [entry for entry in desk.open if entry.due and entry.due <= now and not entry.rang]
    found = matching(desk, target._replace(time=None, kind=None), (_finished(desk) + overdue)[::-1])
    if not found:
        soon = [entry for entry in desk.open if entry.due and entry.due > now][:1]
        text = " ".join([say("nothing_missed"), *(wording.described(entry, now) for entry in soon)])
        return desk.reply("reminder.missed", "answer", text, soon)
    lines = [
        say("was_due", name=wording.name(e.made), when=wording.when(e.rang.due if e.rang else e.due or now, now))
        for e in found
    ]
    return told(desk, "reminder.missed", found, lines)


def on_day(desk: Desk, heard: Heard, kind: str | None = None, *, or_today: bool = False) -> Outcome:
    now, intent = desk.turn.now, f"{kind}.list" if kind else "reminder.day"
    days = next((days for time in heard.times if (days := day_named(time.mention, now))), None)
    if not days and not or_today:
        return (
            told(desk, intent, desk.open) if desk.open else desk.reply(intent, "answer", say("none", kind="reminder"))
        )
    days = days or When(on_the_clock(now.date(), 0, now.tzinfo), on_the_clock(now.date(), DAY, now.tzinfo), "day")
    found = [(due, entry) for entry in desk.open if kind in (None, entry.made.kind) for due in times_in(entry, days)]
    if not found:
        return desk.reply(
            intent, "answer", say("nothing_on", kind=kind or "reminder", when=say_period(days.period, now))
        )
    found.sort(key=lambda item: item[0])
    lines = [wording.described(entry._replace(due=due), now) for due, entry in found[:MOST_TOLD]]
    return told(desk, intent, [entry for _, entry in found], lines)
