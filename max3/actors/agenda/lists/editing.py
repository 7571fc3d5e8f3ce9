"""Put things on a list and take them off. A handler returns None if the words turn out not to be about a list."""

from max3.actors.agenda.lists.naming import GRAMMAR, SHOPPING, TO_DO, kind_of, marked, name_in
from max3.actors.agenda.lists.request import Request
from max3.actors.agenda.lists.shelf import Entry, Sheet
from max3.actors.turn import Outcome
from max3.events.lists import EntriesStruck, ItemAdded, ListNamed
from max3.language.items import TASKS, gist, has_amount, is_good, is_item, is_plain, split
from max3.language.templates import Said, phrases

LONGEST_ITEM = 200  # characters
THAT, UNNAMED, NEVER_FIRST, NEVER_LAST = (
    phrases(GRAMMAR.data["words"][name]) for name in ("that", "unnamed", "never_first", "never_last")
)
PLACES = {word: n for n, word in enumerate(("first", "second", "third", "fourth", "fifth"))} | {"last": -1, "top": 0}
PLACES |= {word: n for n, word in enumerate(("one", "two", "three", "four", "five"))}


def change(request: Request) -> Outcome | None:
    slots, sheet = request.slots, request.sheet
    if "items" in slots and not _could_be_listed(slots["items"], sheet):
        return None
    if "gone" in slots:
        if {"except", "but", "apart"}.intersection(Said.of(slots["gone"]).words):
            return _all_but(request, sheet)
        found, missing, doubt = find(request, slots["gone"], loosely=True)
        if not found and not doubt and "list" not in slots:
            return None
        if doubt or not (found or missing):
            request.say("which_item" if doubt else "what_to_remove", sheet, doubt)
            return request.outcome(
                "remove", "question", request.shelf.sheets[doubt[0].key] if doubt else sheet, awaits="gone"
            )
        sheet = _strike(request, found) or sheet
        if missing:
            request.say("absent" if sheet.names else "no_list", sheet, missing)
        if "items" not in slots:
            return request.outcome("remove", "ack" if found else "unknown", sheet)
    if Said.of(slots["items"]).words in THAT | UNNAMED:
        return ask_what(request)
    items = split(slots["items"], kind_of(sheet.name))
    if more := slots.get("more"):
        if not is_item(more, "titles") and "list" not in more.lower():
            return None  # the rest is another request, and taking half would hide that
        return _add_more(request, sheet, items, more)
    return add(request, sheet, items)


def _all_but(request: Request, sheet: Sheet) -> Outcome:
    """Taking nearly everything off is too much to guess at, so all that stays must be found."""
    words = Said.of(request.slots["gone"])
    at = max(n for n, word in enumerate(words.words) if word in ("except", "but", "apart", "from", "for"))
    if words.words[0] in ("everything", "all") and at + 1 < len(words.words):
        kept, missing, doubt = find(request, words.typed(at + 1, len(words.words)))
        if kept and not (missing or doubt):
            sheet = request.shelf.sheets[kept[0].key]
            if gone := [item for item in sheet.items if item not in kept]:
                return request.outcome("remove", "ack", _strike(request, gone))
    request.say("what_to_remove", sheet)
    return request.outcome("remove", "question", sheet, awaits="gone")


def _could_be_listed(text: str, sheet: Sheet) -> bool:
    """Not the "me" of "put me on the guest list", nor the "to know what is" of "I need to know what is on the list"."""
    words = Said.of(text).words
    is_title = text[0] in '"“' or (text[0].isupper() and kind_of(sheet.name) == "titles")
    return is_title or (
        words[:1] not in NEVER_FIRST
        and words[:2] not in NEVER_FIRST
        and words[-1:] not in NEVER_LAST
        and "everything" not in words
    )


def _add_more(request: Request, sheet: Sheet, items: list[str], more: str) -> Outcome:
    """The rest of "add tea to the shopping list and add mop the hall to my to-do list"."""
    said = marked(Said.of(more), ())
    if len(said.words) < 3 or said.words[-1] != "LIST":
        return add(request, sheet, items + split(more, kind_of(sheet.name)))
    name, rest = name_in(said.typed(len(said.words) - 1, len(said.words))), said.typed(0, len(said.words) - 2)
    if not name or gist(name) == gist(sheet.name):
        return add(request, sheet, items + split(rest, kind_of(sheet.name)))
    first = add(request, sheet, items)
    return first if first.answer.kind != "ack" else add(request, request.called(name), split(rest, kind_of(name)))


def ask_what(request: Request) -> Outcome:
    request.say("what_to_add", sheet := request.sheet)
    return request.outcome("add", "question", sheet, awaits="items")


def add(request: Request, sheet: Sheet, items: list[str], reply: str = "added") -> Outcome:
    if not items:
        return ask_what(request)
    if any(len(item) > LONGEST_ITEM for item in (*items, sheet.name)):
        refused = Request(request.shelf, request.turn, {})
        refused.say("too_long", most=LONGEST_ITEM)
        return refused.outcome("add", "refusal")
    struck = {entry for payload in request.payloads if isinstance(payload, EntriesStruck) for entry in payload.ids}
    there = {gist(item.text): item for item in sheet.items if item.id not in struck}
    new = [item for item in items if gist(item) not in there]
    old = {item: there[gist(item)] for item in items if item not in new}
    amended = [item for item in old if has_amount(item) and item.casefold() != old[item].text.casefold()]
    if not sheet.names:
        request.payloads.append(ListNamed(key=sheet.key, name=sheet.name, at=request.turn.at))
    if amended:
        request.payloads.append(EntriesStruck(ids=tuple(old[item].id for item in amended)))
    request.payloads += [ItemAdded(key=sheet.key, text=item, at=request.turn.at) for item in new + amended]
    if new:
        request.say(reply if sheet.names or sheet.name in (SHOPPING, TO_DO) else "added_new", sheet, new)
    if amended:
        request.say("updated", sheet, amended)
    if same := [entry for item, entry in old.items() if item not in amended]:
        request.say("already", sheet, same)
    return request.outcome("add", "ack", sheet)


def find(request: Request, text: str, loosely: bool = False) -> tuple[list[Entry], list[str], list[Entry]]:
    """The items that the text names, the names that match none, and the items that one name can't tell apart."""
    words, sheets = Said.of(text).words, request.candidates()
    if words in THAT:
        meant = {*request.last_change.brought, request.context.get("item")}
        return [item for sheet in sheets for item in sheet.items if item.id in meant], [], []
    if (place := _place(words)) is not None and ("list" in request.slots or request.context):
        return list(sheets[0].items[place:][:1]), [], []
    if words in UNNAMED:
        return [], [], []
    found, missing = [], []
    is_whole = any(gist(item.text) == gist(text) for sheet in sheets for item in sheet.items)
    for name in [text] if is_whole else split(text, kind_of(sheets[0].name)):
        each = (sheet.matching(name, loosely and kind_of(sheet.name) != "goods") for sheet in sheets)
        matches = min(filter(None, each), key=lambda items: gist(items[0].text) != gist(name), default=[])
        if len(matches) > 1:
            return [], [], matches
        found += matches
        missing += [name] * (not matches)
    return list(dict.fromkeys(found)), missing, []


def _place(words: tuple[str, ...]) -> int | None:
    """As in "the last one" and "item 3"."""
    match tuple(word for word in words if word != "the"):
        case (place, "one" | "item" | "thing" | "line" | "entry") | ("item" | "number", place):
            return int(place) - 1 if place.isdecimal() and len(place) < 5 and int(place) else PLACES.get(place)
    return None


def _strike(request: Request, items: list[Entry]) -> Sheet | None:
    sheet = None
    for key in dict.fromkeys(item.key for item in items):
        request.say("removed", sheet := request.shelf.sheets[key], [item for item in items if item.key == key])
    request.payloads += [EntriesStruck(ids=tuple(item.id for item in items))] * bool(items)
    return sheet


def lacking(request: Request) -> Outcome | None:
    """What we're out of goes on the shopping list, but "add tea" goes on the one being talked about."""
    is_order = "add" in Said.of(request.turn.text).words
    sheet = request.sheet if is_order else request.called(SHOPPING)
    items = split(request.slots["items"], kind_of(sheet.name))
    is_task = kind_of(sheet.name) == "tasks" and not {"to", "on"}.intersection(Said.of(request.slots["items"]).words)
    return add(request, sheet, items) if items and (is_task or all(map(is_plain, items))) else None


def task(request: Request) -> Outcome | None:
    """As in "to do: buy stamps"."""
    items = split(request.slots["items"], "tasks")
    is_task = gist(request.slots["items"])[0] in TASKS and all(is_item(item, "tasks") for item in items)
    return add(request, request.called(TO_DO), items) if is_task else None


def wanting(request: Request) -> Outcome | None:
    """Since "I need shoes" may be news, this takes only what is known to be bought."""
    sheet = request.sheet if "list" in request.slots else request.called(SHOPPING)
    items = split(request.slots["items"], kind_of(sheet.name))
    return add(request, sheet, items) if any(map(is_good, items)) and all(map(is_plain, items)) else None


def more(request: Request) -> Outcome | None:
    """Do with "oh and tea" what the last turn did."""
    last, text = request.turn.topic, request.slots["items"]
    if not (last and request.context):
        return None
    if last.intent == "list.remove" and "add" not in Said.of(request.turn.text).words:
        request.slots = {"gone": text}
        return done(request)
    items = split(text, kind := kind_of((sheet := request.sheet).name))
    return add(request, sheet, items) if items and all(is_item(item, kind) for item in items) else None


def done(request: Request) -> Outcome | None:
    """Take "I got the tea" to be about a list only if tea is on one."""
    is_order = not {"off", "out", "remove", "delete", "done"}.isdisjoint(Said.of(request.turn.text).words)
    found, missing, doubt = find(request, request.slots["gone"], loosely=is_order)
    is_all_but = request.context and request.slots["gone"].lower().startswith(("everything ex", "everything but"))
    if not is_all_but and (not (found or doubt) or not all(map(is_plain, missing))):
        return None
    return change(request)
