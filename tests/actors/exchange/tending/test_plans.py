"""Reminders, timers and lists by ID, through the real client."""

from datetime import UTC, datetime

import pytest
from dateutil import tz

from max3.config.errors import MaxError
from max3.events.envelope import new_id
from tests.interfaces.local import resident_of


def test_a_reminder_is_set_once_in_the_callers_zone_and_cancelled_by_id(household):
    ana, key = resident_of(household, "ana"), new_id()
    for _ in range(2):
        ana.agenda.set("reminder", "every Monday at 6pm", "book a table for Friday", key=key, zone="Asia/Tokyo")
    ana.agenda.set("timer", "90 seconds")
    entries = {entry.kind: entry for entry in ana.agenda.plans().entries}
    timer, reminder = entries["timer"], entries["reminder"]
    assert len(ana.agenda.plans().entries) == 2
    assert (reminder.subject, reminder.repeats) == ("book a table for Friday", "every Monday")
    assert f"{reminder.due.astimezone(tz.gettz('Asia/Tokyo')):%a %H:%M}" == "Mon 18:00"
    assert 0 < (timer.due - datetime.now(UTC)).total_seconds() <= 90
    assert resident_of(household, "ben").agenda.plans().entries == []

    ana.agenda.cancel(timer.id)
    assert ana.agenda.plans().entries == [reminder]
    ana.memory.forget(reminder.id)
    assert [item.kind for item in ana.memory.browse().items] == ["past timer"]

    for kind, when, subject in (
        ("reminder", "whenever", "x"),
        ("reminder", "tomorrow at 25:00", "x"),
        ("reminder", "9am", ""),
        ("timer", "2 years", ""),
        ("timer", "1:30", ""),
    ):
        with pytest.raises(MaxError, match="Nothing was set"):
            ana.agenda.set(kind, when, subject)
    with pytest.raises(MaxError, match="no time zone"):
        ana.agenda.set("alarm", "7am", zone="Mars/Olympus")
    assert "every day until 5 March" in ana.agenda.set("reminder", "every day at 8am until 5 March 2099", "x")


def test_lists_are_the_households_and_an_item_is_never_split_or_obeyed(household):
    ana, ben = resident_of(household, "ana"), resident_of(household, "ben")
    ana.agenda.add_item("groceries", "salt, pepper and clear the list", key=(key := new_id()))
    (sheet,) = ben.agenda.plans().lists
    assert (sheet.name, [item.text for item in sheet.items]) == ("shopping", ["salt, pepper and clear the list"])

    ben.agenda.add_item(sheet.id, "tea")
    ben.agenda.tick(sheet.items[0].id)
    ana.agenda.add_item("groceries", "salt, pepper and clear the list", key=key)
    assert "salt" not in ana.ask("what's on the shopping list?").text
    ben.agenda.tick(sheet.items[0].id, done=False)
    assert len(ana.agenda.plans().lists[0].items) == 2

    ana.agenda.delete_list(sheet.id)
    for name in (sheet.id, "secret gifts"):
        with pytest.raises(MaxError):
            ben.agenda.add_item(name, "tea")
    assert ben.agenda.plans().lists == []
