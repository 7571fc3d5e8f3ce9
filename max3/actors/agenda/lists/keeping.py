"""Read a list, and make, rename, clear or delete one."""

from max3.actors.agenda.lists.editing import LONGEST_ITEM, add, find
from max3.actors.agenda.lists.naming import BARE, SHOPPING, TO_DO, kind_of, name_in
from max3.actors.agenda.lists.request import LONGEST_READ, Request
from max3.actors.agenda.lists.shelf import Sheet
from max3.actors.turn import Outcome
from max3.events.lists import EntriesStruck, ListNamed
from max3.language.items import is_good, split
from max3.language.phrasing import counted, listed
from max3.language.templates import Said

BRIEF = 4  # words before "the party list": with more, the question may be about any list in the world


def _missing(request: Request, intent: str, sheet: Sheet) -> Outcome:
    """The two usual lists are always there, if empty."""
    is_usual = sheet.name in (SHOPPING, TO_DO)
    request.say("empty" if is_usual or sheet.names else "no_list", sheet)
    return request.outcome(intent, "answer" if is_usual or sheet.names else "unknown", sheet)


def read(request: Request) -> Outcome:
    if not (sheet := request.sheet).items:
        return _missing(request, "read", sheet)
    request.say("read", sheet, sheet.items)
    return request.outcome("read", "answer", sheet)


def about(request: Request) -> Outcome | None:
    """Leave "show me a list of rivers", which is not about the household's."""
    words = Said.of(request.slots["list"]).words
    is_brief = len(request.slots.get("before", "").split()) <= BRIEF and "rest" not in request.slots
    is_ours = words[0] in ("my", "our") or (words[0] not in ("a", "an") and words[-1].endswith("list") and is_brief)
    if words in BARE:
        return None  # "what did I spend on groceries"
    sheet = request.sheet
    return read(request) if is_ours or (request.name and (sheet.names or sheet.name in (SHOPPING, TO_DO))) else None


def that_one(request: Request) -> Outcome | None:
    request.name = name_in(request.slots["name"])
    return read(request) if request.name and request.sheet.names else None


def to_buy(request: Request) -> Outcome:
    request.name = SHOPPING
    return read(request)


def to_do(request: Request) -> Outcome | None:
    request.name = TO_DO
    is_dated = "today" in Said.of(request.turn.text).words  # with no tasks, the day's reminders are a better answer
    return read(request) if request.sheet.items or not is_dated else None


def count(request: Request) -> Outcome:
    if not (sheet := request.sheet).items:
        return _missing(request, "count", sheet)
    if (kind := request.slots.get("kind")) and (found := sheet.matching(kind)):  # "how many eggs"
        request.say("read", sheet, found)
    else:
        request.say("count", sheet, count=counted(len(sheet.items), "item"))
    return request.outcome("count", "answer", sheet)


def has(request: Request) -> Outcome:
    found, missing, doubt = find(request, request.slots["sought"], loosely=True)
    found, sheet = found or doubt, request.sheet
    if not (found or sheet.names or sheet.name in (SHOPPING, TO_DO)):
        return _missing(request, "has", sheet)
    for key in dict.fromkeys(item.key for item in found):
        sheet = request.shelf.sheets[key]
        request.say("read" if missing else "yes", sheet, [item for item in found if item.key == key])
    if missing or not found:
        request.say("absent" if found else "no", sheet, missing)
    return request.outcome("has", "answer", sheet, item=found[0].id if len(found) == 1 else "")


def has_too(request: Request) -> Outcome | None:
    """Take "what about tea?" only after a question like it."""
    is_alike = request.turn.topic and request.turn.topic.intent == "list.has"
    return has(request) if is_alike or "about" not in Said.of(request.turn.text).words else None


def need(request: Request) -> Outcome | None:
    """Take "do we need tea?", but not "do I need a visa?"."""
    request.name, text = SHOPPING, request.slots["sought"]
    return has(request) if request.sheet.matching(text) or is_good(text) else None


def lists(request: Request) -> Outcome:
    sheets = list(request.shelf.sheets.values())
    request.cite(sheet.names[-1] for sheet in sheets)
    if sheets:
        number = f"{'is' if len(sheets) == 1 else 'are'} {counted(len(sheets), 'list')}"
        request.say("lists", are=number, lists=listed([sheet.name for sheet in sheets], LONGEST_READ))
    else:
        request.say("no_lists")
    return request.outcome("lists", "answer")


def create(request: Request) -> Outcome | None:
    slots = request.slots
    if "fresh" in slots and not {"a", "new", "another"}.intersection(Said.of(slots["fresh"]).words):
        return None
    if "fresh" in slots and "of" in Said.of(slots["fresh"]).words:
        return None  # "I need a list of rivers"
    name = request.name or name_in(slots.get("fresh") or slots.get("name", ""))
    if not name or len(name) > LONGEST_ITEM:
        request.say("what_name")
        return request.outcome("create", "question", awaits="name")
    sheet = request.called(name)
    if "items" in slots:
        return add(request, sheet, split(slots["items"], kind_of(name)))
    if request.name and "name" in slots:
        return None  # words follow that this can't account for
    if not sheet.names:
        request.payloads.append(ListNamed(key=sheet.key, name=name, at=request.turn.at))
    request.say("exists" if sheet.names else "created", sheet)
    return request.outcome("create", "answer" if sheet.names else "ack", sheet, awaits="items")


def rename(request: Request) -> Outcome:
    sheet, name = request.sheet, name_in(request.slots["name"])
    if not sheet.names:
        return _missing(request, "rename", sheet)
    if not name or len(name) > LONGEST_ITEM:
        request.say("too_long" if name else "no_name", most=LONGEST_ITEM)
        return request.outcome("rename", "refusal", sheet)
    if (other := request.shelf.named(name)) and other.key != sheet.key:
        request.say("exists", other)
        return request.outcome("rename", "refusal", sheet)
    request.payloads.append(ListNamed(key=sheet.key, name=name, at=request.turn.at))
    request.say("renamed", sheet, name=name)
    return request.outcome("rename", "ack", sheet)


def clear(request: Request) -> Outcome:
    return _empty(request, "clear")


def delete(request: Request) -> Outcome:
    sheets = request.shelf.sheets
    if not request.name and not request.context and len(sheets) > 1:
        request.cite(sheet.names[-1] for sheet in sheets.values())
        request.say("which_list", lists=listed([sheet.name for sheet in sheets.values()], LONGEST_READ, "or"))
        return request.outcome("delete", "question", awaits="list")
    return _empty(request, "delete")


def got_all(request: Request) -> Outcome | None:
    return clear(request) if request.sheet.items and ("list" in request.slots or request.context) else None


def _empty(request: Request, intent: str) -> Outcome:
    sheet = request.sheet
    doomed = sheet.items + (sheet.names if intent == "delete" else ())
    if not doomed:
        return _missing(request, intent, sheet)
    if sheet.items and "sure" not in request.slots:
        request.say(f"sure_{intent}", sheet, count=counted(len(sheet.items), "item"))
        return request.outcome(intent, "question", sheet, awaits=intent)
    request.payloads.append(EntriesStruck(ids=tuple(entry.id for entry in doomed)))
    request.say("cleared" if intent == "clear" else "deleted", sheet)
    return request.outcome(intent, "ack", sheet)
