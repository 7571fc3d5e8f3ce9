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
from max3.language.times import When, say_when
from max3.language.times.clocks import DAY, on_the_clock
from max3.language.times.templates import Match
from max3.language.words import terms

ASKING = frozenset(terms(tuple(WORDS["asking"])))
MOST_TOLD = 10  # more is too much to listen to
RECENT = timedelta(days=2)  # how far back "did I miss any" looks


def _told(desk: Desk, intent: str, entries: Sequence[Entry], lines: Sequence[str] = ()) -> Outcome:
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
    if what in ("list", "day") and not match.slots and not flags:  # its template skips words, which may name one
        named = target_of(heard, None)
        target = target._replace(rank=named.rank, terms=named.terms - ASKING)
        if target.noun in WORDS["only_ours"] and not matching(desk, target, desk.entries):
            target = target._replace(terms=frozenset())
        if target.terms and what == "day":
            what, flags = "list", ["ours"] * ("my" in heard.words and "calendar" in heard.words)
    kind = target.kind or ("timer" if what == "left" else "reminder" if "ours" in flags else None)
    if "timed" in flags and not target.time:
        return None
    if "named" in flags and not (target.kind or target.terms):
        return None
    if what == "again":  # "and tomorrow?"
        last = desk.turn.topic.intent if desk.turn.topic else ""
        is_ours = TURN in desk.context and last.endswith((".list", ".day"))
        return on_day(desk, heard, None if last.endswith(".day") else last.split(".")[0]) if is_ours else None
    if what == "missed":
        return _missed(desk, target)
    if what == "list" and not (target.kind or flags):
        return None
    if what == "day" or (what == "list" and target.time and target.time.is_dated and not target.terms):
        outcome = on_day(desk, heard, None if what == "day" else kind)
        return outcome if outcome.answer.sources or target.kind or what == "list" else None  # memory may know of some
    is_ours = target.kind or "ours" in flags
    if not is_ours and what == "when":
        events = [entry for entry in desk.open if entry.made.link == "event" or "task" in flags]
        found = matching(desk, target, events) if target.terms else matching(desk, target, desk.in_focus)[:1]
        found = found if target.terms or "focus" in flags else []
        return _told(desk, f"{found[0].made.kind}.when", found) if found else None
    if not kind:
        return None
    target = target._replace(kind=kind if is_ours else None, rank=None if target.rank == -1 else target.rank)
    pool = [entry for entry in desk.open if entry.made.kind == kind]
    found = matching(desk, target, pool)
    if what == "list" and not found and not target.terms and kind == "reminder" and not target.time:
        found = desk.open  # someone who asks for reminders would want to hear of a timer
    if not found and (what != "list" or target.terms):
        found = matching(desk, target, [entry for entry in _finished(desk) if entry.made.kind == kind])[-1:]
    if found:
        return _told(desk, f"{kind}.{what}", found)
    if not is_ours and (target.terms or "alone" not in flags):
        return None
    is_unmistakable = flags or target.noun in WORDS["only_ours"] or (kind == "alarm" and "any" in match.slots)
    if not is_unmistakable and (target.terms or (kind == "reminder" and what != "list")):
        return None  # "what's the code for the alarm" and "when is the charity event" are for memory
    phrase = "no_such" if target.terms or target.time else "no_others" if desk.arriving else "none"
    return desk.reply(f"{kind}.{what}", "answer" if what == "list" else "unknown", say(phrase, kind=kind))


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
    return _told(desk, "reminder.missed", found, lines)


def on_day(desk: Desk, heard: Heard, kind: str | None = None, *, or_today: bool = False) -> Outcome:
    now, intent = desk.turn.now, f"{kind}.list" if kind else "reminder.day"
    days = next((days for time in heard.times if (days := day_named(time.mention, now))), None)
    if not days and not or_today:
        return (
            _told(desk, intent, desk.open) if desk.open else desk.reply(intent, "answer", say("none", kind="reminder"))
        )
    days = days or When(on_the_clock(now.date(), 0, now.tzinfo), on_the_clock(now.date(), DAY, now.tzinfo), "day")
    found = [(due, entry) for entry in desk.open if kind in (None, entry.made.kind) for due in times_in(entry, days)]
    if not found:
        return desk.reply(
            intent, "answer", say("nothing_on", kind=kind or "reminder", when=say_when(days.start, days.grain, now))
        )
    found.sort(key=lambda item: item[0])
    lines = [wording.described(entry._replace(due=due), now) for due, entry in found[:MOST_TOLD]]
    return _told(desk, intent, [entry for _, entry in found], lines)
