"""A member's reminders and timers, and the household's lists: show them, add to them, and end one by its ID."""

import re

from max3.actors.agenda import wording
from max3.actors.agenda.book import Entry
from max3.actors.agenda.desk import Desk
from max3.actors.agenda.editing import forget_entries
from max3.actors.agenda.hearing import Heard
from max3.actors.agenda.lists import MEANT_AS_PRIVATE, editing
from max3.actors.agenda.lists.naming import ALIASES
from max3.actors.agenda.lists.request import Request
from max3.actors.agenda.lists.shelf import Shelf
from max3.actors.agenda.setting import fulfil
from max3.actors.agenda.wishes import wish_of
from max3.actors.exchange.tending.report import (
    Act,
    AddItem,
    Cancel,
    Checklist,
    DeleteList,
    Forget,
    Line,
    Planned,
    Plans,
    Schedule,
    Tick,
)
from max3.actors.exchange.tending.wording import done, refusal
from max3.actors.turn import Outcome, Turn
from max3.config.errors import MaxError
from max3.events.agenda import EntryEnded
from max3.events.household import HOUSEHOLD
from max3.events.lists import EntriesRestored, EntriesStruck
from max3.language.patterns import Match
from max3.language.templates import Said

AN_ID = re.compile(r"[0-7][0-9A-HJKMNP-TV-Z]{25}")


def plans(desk: Desk, shelf: Shelf) -> Plans:
    lists = [
        Checklist(id=sheet.key, name=sheet.name, items=[Line(id=item.id, text=item.text) for item in sheet.items])
        for sheet in shelf.sheets.values()
    ]
    return Plans(entries=list(map(_planned, desk.open)), lists=lists)


def _planned(entry: Entry) -> Planned:
    made = entry.made
    return Planned(
        id=entry.id,
        kind=made.kind,
        subject=made.subject,
        name=wording.name(made),
        due=entry.due,
        left=entry.left,
        repeats=wording.how_often(made.repeat) if made.repeat else None,
    )


def carry_out(desk: Desk, shelf: Shelf, act: Act) -> Outcome:
    turn = desk.turn
    match act:
        case Schedule():
            return _schedule(desk, act)
        case Cancel(id=wanted):
            if not any(entry.id == wanted for entry in desk.open):
                raise refusal("not_open")
            return done("cancelled", [turn.draft(EntryEnded(id=wanted))])
        case Forget(id=wanted) if entries := [entry for entry in desk.entries if entry.id == wanted]:
            return done("forgotten", forget=forget_entries(desk, "forget", entries).forget)
        case AddItem():
            return _add(turn, shelf, act)
        case Tick(id=wanted) if (item := shelf.entries.get(wanted)) and not item.is_name and item.key in shelf.sheets:
            change = (EntriesStruck if act.done else EntriesRestored)(ids=(wanted,))
            return done("ticked" if act.done else "restored", [turn.draft(change, owner=HOUSEHOLD)])
        case DeleteList(id=wanted) if sheet := shelf.sheets.get(wanted):
            change = EntriesStruck(ids=tuple(entry.id for entry in sheet.items + sheet.names))
            return done("deleted", [turn.draft(change, owner=HOUSEHOLD)])
    raise refusal("missing" if isinstance(act, Forget) else "not_listed")


def _schedule(desk: Desk, act: Schedule) -> Outcome:
    """Only `when` is read for a time, so a subject such as "book a table for Friday" stays whole."""
    subject, is_timer = (act.subject or "").strip(), act.kind == "timer"
    if act.kind == "reminder" and not subject:
        raise refusal("no_subject")
    heard = Heard(f"{act.when} minutes" if is_timer and act.when.strip().isdecimal() else act.when, {})
    wish = wish_of(heard, Match(act.kind, range(0), {}, {}), act.kind)._replace(subject=subject)
    is_misread = any(map(str.isdigit, "".join(heard.words))) or (is_timer and not wish.when.startswith("in "))
    outcome = fulfil(desk, wish._replace(when="") if is_misread else wish)  # "at 25:00" must not become 09:00
    if outcome.answer.kind == "question":
        raise refusal("bad_length" if is_timer else "bad_time", question=outcome.answer.text)
    return _accepted(outcome)


def _add(turn: Turn, shelf: Shelf, act: AddItem) -> Outcome:
    request, name = Request(shelf, turn, {}), act.list.strip().removesuffix(" list")
    if not (sheet := shelf.sheets.get(act.list)):
        if AN_ID.fullmatch(name):
            raise refusal("not_listed")
        if MEANT_AS_PRIVATE.search(f"{name} list"):
            raise refusal("no_private_lists")
        sheet = request.called(ALIASES.get(Said.of(name).words, name))
    return _accepted(editing.add(request, sheet, [act.text.strip()]))


def _accepted(outcome: Outcome) -> Outcome:
    if outcome.answer.kind != "ack":
        raise MaxError(outcome.answer.text)
    return outcome
