"""The Memory view's reminders, timers and lists."""

from fastapi import APIRouter
from pydantic import Field

from max3.actors.exchange.tending.report import Done, Plans
from max3.events.agenda import EntryKind
from max3.interfaces.console.access import Client
from max3.interfaces.console.routes.memory import Keyed, Zoned

router = APIRouter(prefix="/api/agenda", tags=["Reminders and lists"])


class NewEntry(Zoned):
    kind: EntryKind
    when: str = Field(description="In words: `tomorrow at 9am`, `every Monday at 18:00`, or a timer's `10 minutes`.")
    subject: str = ""


class NewItem(Keyed):
    list: str = Field(description="A list's ID, or the name of one that is made if need be.")
    text: str


class Ticking(Keyed):
    done: bool = Field(default=True, description="False puts it back.")


@router.get("")
def plans(resident: Client) -> Plans:
    """Your open reminders, timers and alarms, and the household's lists."""
    return resident.agenda.plans()


@router.post("/entries")
def set_entry(resident: Client, entry: NewEntry) -> Done:
    """Set a reminder, a timer or an alarm. The answer says when it is due."""
    return Done(text=resident.agenda.set(entry.kind, entry.when, entry.subject, key=entry.key, zone=entry.zone))


@router.post("/entries/{id}/cancel")
def cancel(resident: Client, id: str, request: Keyed) -> Done:
    """Cancel one of yours, with all its repeats."""
    return Done(text=resident.agenda.cancel(id, key=request.key))


@router.post("/items")
def add_item(resident: Client, item: NewItem) -> Done:
    """Put one item on a list. Every member can read and change the lists."""
    return Done(text=resident.agenda.add_item(item.list, item.text, key=item.key))


@router.post("/items/{id}/tick")
def tick(resident: Client, id: str, ticking: Ticking) -> Done:
    """Tick an item off its list, or put it back."""
    return Done(text=resident.agenda.tick(id, done=ticking.done, key=ticking.key))


@router.post("/lists/{id}/delete")
def delete_list(resident: Client, id: str, request: Keyed) -> Done:
    """Delete a list and its items."""
    return Done(text=resident.agenda.delete_list(id, key=request.key))
