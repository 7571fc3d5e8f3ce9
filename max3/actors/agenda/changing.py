"""What can be done to an entry. Each action gives what to say and what to log, or the question to ask."""

from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from max3.actors.agenda import wording
from max3.actors.agenda.book import Change, Entry
from max3.actors.agenda.choosing import Target, day_named, times_in
from max3.actors.agenda.desk import Desk
from max3.actors.agenda.planning import FURTHEST, Plan, plan
from max3.actors.agenda.setting import LONGEST_TIMER, confirmation
from max3.actors.agenda.wording import say
from max3.events.agenda import EntryEnded, EntryMoved, EntryPaused, EntrySet, EntrySkipped
from max3.language.times.mentions import Mention

SNOOZE = timedelta(minutes=10)


class Order(NamedTuple):
    target: Target
    time: Mention | None = None  # the new one
    length: timedelta | None = None
    sign: int = 0  # 1 for later or longer, -1 for earlier or shorter, 0 for "make it"


class Done(NamedTuple):
    text: str
    payloads: tuple[Change | EntrySet, ...] = ()


Action = Callable[[Desk, Entry, Order], Done | str]


def _now_so(desk: Desk, entry: Entry, *changes: Change) -> Done:
    for change in changes:
        entry = entry.changed(change)
    return Done(wording.described(entry, desk.turn.now), changes)


def cancel(desk: Desk, entry: Entry, order: Order) -> Done | str:
    if entry.made.repeat and order.target.time and order.target.time.is_dated:
        return skip(desk, entry, order)  # "cancel tomorrow's alarm" leaves the other days
    if not entry.is_open:
        return Done(wording.described(entry, desk.turn.now))
    name = wording.name(entry.made)
    if name == "alarm" and entry.due:
        name = f"{entry.due.astimezone(desk.turn.tzinfo):%H:%M} alarm"
    return Done(say("cancelled", name=name), (EntryEnded(id=entry.id),))


def stop(desk: Desk, entry: Entry, order: Order) -> Done | str:
    """Turning off an alarm that has just rung doesn't cancel tomorrow's."""
    return (
        finish(desk, entry, order)
        if entry in desk.just_rang and entry.made.kind == "alarm"
        else cancel(desk, entry, order)
    )


def skip(desk: Desk, entry: Entry, order: Order) -> Done | str:
    if not (entry.made.repeat and entry.due):
        return cancel(desk, entry, order._replace(target=Target()))
    days = day_named(order.target.time, desk.turn.now) if order.target.time else None
    changes: list[EntrySkipped] = []
    first, after = entry.due, entry
    while found := (times_in(after, days) if days else [first][len(changes) :]):
        first = first if changes else found[0]
        changes.append(EntrySkipped(id=entry.id, day=found[0].astimezone(entry.zone).date()))
        after = after.changed(changes[-1])
    skipped = say("skipped", when=wording.when(first, desk.turn.now), more=" and the rest" * (len(changes) > 1))
    return Done(f"{skipped} {wording.described(after, desk.turn.now)}", tuple(changes))


def finish(desk: Desk, entry: Entry, order: Order) -> Done | str:
    """Of a repeating one, only this time is done."""
    done, now = (
        say("turned_off" if entry.made.kind == "alarm" else "done", name=wording.name(entry.made)),
        desk.turn.now,
    )
    if not entry.due or not entry.made.repeat:
        return Done(done, (EntryEnded(id=entry.id),))
    has_rung = entry.rang and now - entry.rang.due < entry.due - now
    is_snoozed = entry.due != next(entry.regular(entry.due - timedelta(seconds=1)), None)
    due = next(entry.regular(now if has_rung or is_snoozed else entry.due), None)
    change = EntryMoved(id=entry.id, due=due) if due else EntryEnded(id=entry.id)
    return Done(f"{done} {_now_so(desk, entry, change).text}", (change,))


def snooze(desk: Desk, entry: Entry, order: Order) -> Done | str:
    """Only this once. It counts from now if the entry has rung, and otherwise from when it would."""
    turn = desk.turn
    if order.time:
        found = plan(order.time, turn.now, Plan(entry.due or turn.at) if order.time.is_dated else None)
        return found if isinstance(found, str) else _now_so(desk, entry, EntryMoved(id=entry.id, due=found.due))
    start = entry.due if entry.due and entry not in desk.just_rang else turn.at
    if (order.length or SNOOZE) > FURTHEST:
        return "ask_impossible"
    return _now_so(desk, entry, EntryMoved(id=entry.id, due=start + (order.length or SNOOZE)))


def move(desk: Desk, entry: Entry, order: Order) -> Done | str:
    turn, made = desk.turn, entry.made
    if made.kind == "timer" and not order.time:
        return _retime(desk, entry, order)
    old = Plan(entry.due or (entry.rang or made).due, made.repeat)
    if order.time:
        found = plan(order.time._replace(hint="am" if made.kind == "alarm" else None), turn.now, old)
    elif order.length and order.length < FURTHEST:
        start = max(old.due, turn.at) if order.sign else turn.at
        days = timedelta(order.length.days)  # on the wall clock, unlike the hours
        local = (start.astimezone(turn.tzinfo) + days * (order.sign or 1)).astimezone(start.tzinfo)
        found = Plan(local + (order.length - days) * (order.sign or 1))
    else:
        return "ask_when"
    if isinstance(found, str) or found.due <= turn.at:
        return found if isinstance(found, str) else "ask_past"
    if not found.repeat:
        return _now_so(desk, entry, EntryMoved(id=entry.id, due=found.due))
    new = made.model_copy(update={"due": found.due, "repeat": found.repeat, "zone": turn.zone})
    return Done(confirmation(new, turn.now), (EntryEnded(id=entry.id), new))


def _retime(desk: Desk, entry: Entry, order: Order) -> Done | str:
    turn, made = desk.turn, entry.made
    if not order.length:
        return "ask_length"
    left = max(entry.due - turn.at, timedelta()) if entry.due else timedelta(seconds=entry.left or 0)
    left = left + order.length * order.sign if order.sign else order.length
    if not timedelta() < left <= LONGEST_TIMER:
        return "ask_too_long" if left > LONGEST_TIMER else "ask_too_short"
    if not order.sign:  # a correction counts from the first start; anything later starts afresh
        start = made.at if entry in desk.just_changed and made.at + left > turn.at and not entry.before else turn.at
        new = made.model_copy(update={"at": start, "due": start + left})
        return Done(confirmation(new, turn.now), (EntryEnded(id=entry.id), new))
    if entry.left is not None:
        return _now_so(desk, entry, EntryPaused(id=entry.id, left=left.total_seconds()))
    return _now_so(desk, entry, EntryMoved(id=entry.id, due=turn.at + left))


def pause(desk: Desk, entry: Entry, order: Order) -> Done | str:
    if not entry.due or entry.due <= desk.turn.at:
        return _now_so(desk, entry)
    return _now_so(desk, entry, EntryPaused(id=entry.id, left=(entry.due - desk.turn.at).total_seconds()))


def resume(desk: Desk, entry: Entry, order: Order) -> Done | str:
    if entry.left is None:
        return _now_so(desk, entry)
    return _now_so(desk, entry, EntryMoved(id=entry.id, due=desk.turn.at + timedelta(seconds=entry.left)))


def restart(desk: Desk, entry: Entry, order: Order) -> Done | str:
    length = order.length or entry.made.due - entry.made.at
    if length > LONGEST_TIMER:
        return "ask_too_long"
    return _now_so(desk, entry, EntryMoved(id=entry.id, due=desk.turn.at + length))


def undo(desk: Desk, entry: Entry, order: Order) -> Done | str:
    before = entry.before
    if not before or not before.is_open:
        return Done(say("cancelled", name=wording.name(entry.made)), (EntryEnded(id=entry.id),))
    changes: list[Change] = [
        EntrySkipped(id=entry.id, day=day, undone=day in entry.skipped)
        for day in sorted(entry.skipped ^ before.skipped)
    ]
    back = EntryMoved(id=entry.id, due=before.due) if before.due else EntryPaused(id=entry.id, left=before.left or 0)
    return _now_so(desk, entry, *changes, back)


ACTIONS: dict[str, Action] = {
    "cancel": cancel,
    "stop": stop,
    "skip": skip,
    "done": finish,
    "snooze": snooze,
    "move": move,
    "extend": move,
    "pause": pause,
    "resume": resume,
    "restart": restart,
    "undo": undo,
}
