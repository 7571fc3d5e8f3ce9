"""Several timers, alarms or reminders in one sentence."""

import pytest

from max3.events.agenda import EntrySet
from tests.actors.agenda.diary import Diary


def entries(diary):
    made = (event.payload for event in diary.log if isinstance(event.payload, EntrySet))
    return [f"{entry.subject} {entry.due:%a %H:%M}".strip() for entry in made]


@pytest.mark.parametrize(
    ("said", "wanted"),
    [
        ("set a timer for 5 minutes and another for 10 minutes", ["Mon 09:05", "Mon 09:10"]),
        ("set timers for 5 and 10 minutes", ["Mon 09:05", "Mon 09:10"]),
        ("set a pasta timer for 10 minutes and an egg timer for 4 minutes", ["pasta Mon 09:10", "egg Mon 09:04"]),
        ("set a timer for 1 hour and 10 minutes", ["Mon 10:10"]),
        ("wake me at 7 and again at 7:15", ["Tue 07:00", "Tue 07:15"]),
        ("remind me tomorrow at 9 to call Jo and at 5pm to pack", ["call Jo Tue 09:00", "pack Tue 17:00"]),
        ("remind me to iron tomorrow and book a taxi on Friday", ["iron Tue 09:00", "book a taxi Fri 09:00"]),
        ("remind me at 3pm and 6pm to stretch", ["stretch Mon 15:00", "stretch Mon 18:00"]),
        ("remind me tomorrow to buy bread and milk at 5", ["buy bread and milk Tue 17:00"]),
    ],
)
def test_each_is_set(tmp_path, said, wanted):
    diary = Diary(tmp_path)
    assert diary.say(said).kind == "ack"
    assert entries(diary) == wanted


@pytest.mark.parametrize(
    ("said", "notice"),
    [
        ("set a timer for 5 minutes and one for 50 days", "1 of the 2"),
        ("remind me to pay rent on Tuesday and gas on Friday", "That is one reminder"),
    ],
)
def test_it_says_when_only_one_was_set(tmp_path, said, notice):
    diary = Diary(tmp_path)
    assert notice in diary.say(said).text
    assert len(entries(diary)) == 1
