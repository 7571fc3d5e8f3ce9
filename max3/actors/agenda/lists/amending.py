"""Move, correct, undo and erase what was put on a list."""

from max3.actors.agenda.lists.editing import add, change, find
from max3.actors.agenda.lists.naming import SHOPPING, kind_of, name_in
from max3.actors.agenda.lists.request import Request
from max3.actors.agenda.lists.shelf import Change, Entry
from max3.actors.turn import Forgetting, Outcome
from max3.events.lists import EntriesRestored, EntriesStruck
from max3.language.items import gist, is_item, split
from max3.language.phrasing import counted
from max3.language.templates import Said
from max3.language.words import CLASS


def move(request: Request) -> Outcome | None:
    found, _, _ = find(request, request.slots["gone"], loosely=True)
    return _move(request, found, name_in(request.slots["to"])) if found else None


def _move(request: Request, items: list[Entry], name: str) -> Outcome:
    request.payloads.append(EntriesStruck(ids=tuple(item.id for item in items)))
    request.cite(items)
    return add(request, request.called(name or SHOPPING), [item.text for item in items], "moved")


def correct(request: Request) -> Outcome | None:
    """On "no, I meant oat milk", replace the last item added, or take back the last removal and make another."""
    entries, slots, last = request.shelf.entries, request.slots, request.last_change
    added = [entries[entry] for entry in last.brought if entry in entries and not entries[entry].is_name]
    if "items" not in slots:
        is_meant = Said.of(request.turn.text).words[0] in (
            "no",
            "nope",
            "oops",
            "sorry",
            "i",
            "wrong",
            "put",
            "actually",
        )
        return _move(request, added, request.name) if added and request.name and is_meant else None
    if added and is_item(slots["items"], "titles"):
        wrong = find(request, slots["gone"])[0] if "gone" in slots else []
        alike = [item for item in added if set(gist(item.text)) & set(gist(slots["items"]))]
        wrong, text = wrong or alike[-1:] or added[-1:], slots["items"]
        if text.isdecimal() or text.lower() in CLASS.numbers:  # "make that six"
            text += " " + " ".join(wrong[0].text.split()[-len(gist(wrong[0].text)) :])
        request.payloads.append(EntriesStruck(ids=tuple(item.id for item in wrong)))
        return add(request, sheet := request.sheet, split(text, kind_of(sheet.name)), "corrected")
    if last.struck and find(request, slots["items"], loosely=True)[0]:
        request.payloads.append(EntriesRestored(ids=tuple(last.struck)))
        request.say("undone")
        request.slots = {"gone": slots["items"]}
        return change(request)
    return None


def undo(request: Request) -> Outcome:
    *earlier, last = request.undoable or [""]
    brought, struck = request.shelf.changes.get(last, Change([], []))
    request.payloads += [EntriesStruck(ids=tuple(brought))] * bool(brought)
    request.payloads += [EntriesRestored(ids=tuple(struck))] * bool(struck)
    request.say("undone" if request.payloads else "nothing_to_undo")
    sheet = request.shelf.sheets.get(request.context.get("list", ""))
    return request.outcome("undo", "ack" if request.payloads else "unknown", sheet, undoable=" ".join(earlier))


def forget(request: Request) -> Outcome | None:
    """Unlike a removal this can't be undone, and it takes the times that the item was on the list before."""
    entries, sheets = request.shelf.entries, request.candidates()
    if "gone" in request.slots:
        wanted = {gist(item.text) for item in find(request, request.slots["gone"], loosely=True)[0]}
        wanted |= set(map(gist, split(request.slots["gone"])))
        own = (e for e in entries.values() if not e.is_name and (not request.name or e.key == sheets[0].key))
        doomed = [entry for entry in own if gist(entry.text) in wanted]
    elif request.name or "list" in request.slots:
        keys = {e.key for e in entries.values() if e.is_name and gist(e.text) == gist(sheets[0].name)}
        doomed = [entry for entry in entries.values() if entry.key in keys]
        if sheets[0].items and "sure" not in request.slots:
            request.say("sure_forget", sheets[0], count=counted(len(sheets[0].items), "item"))
            return request.outcome("forget", "question", sheets[0], awaits="forget")
    else:
        made = (entries[entry] for entry in request.last_change.brought if entry in entries)
        if not (doomed := [entry for entry in made if not entry.is_name]):
            return None
    if not doomed:
        request.say("no", sheets[0])
        return request.outcome("forget", "unknown", sheets[0])
    request.say("forgotten")
    traces = tuple(dict.fromkeys(entry.text for entry in doomed if not entry.is_name))
    return request.outcome("forget", "ack", forget=Forgetting(tuple(entry.id for entry in doomed), traces))
