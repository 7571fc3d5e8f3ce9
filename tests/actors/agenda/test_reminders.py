from datetime import UTC, datetime

import pytest

from tests.actors.agenda.diary import Diary


@pytest.fixture
def diary(tmp_path):
    return Diary(tmp_path)


def last(diary, *turns):
    return [diary.say(said) for said in turns][-1]


def rings(diary, count):
    """The UTC times of the next few, checking that each is silent a second early."""
    times = []
    for _ in range(count):
        (entry,) = diary.agenda._book.waiting.values()
        diary.now = entry.due
        diary.wait(seconds=-1)
        assert diary.say("hello").notice is None
        diary.wait(seconds=1)
        assert diary.say("hello").notice
        times.append(f"{diary.now.astimezone(UTC):%d %b %H:%M}")
    return times


@pytest.mark.parametrize(
    ("turns", "reply"),
    [
        (["remind me to defrost the lamb", "um, say six ish"], "today at 18:00 to defrost the lamb"),
        (["set a reminder", "feed the cat", "in 10 minutes"], "today at 09:10 to feed the cat"),
        (["remind me tomorrow", "to call the bank at 3"], "2 March, at 15:00 to call the bank"),
        (["remind me next week to call", "tuesday"], "Tuesday 9 March at 09:00"),
        (["remind me at 8am today to call", "8pm"], "today at 20:00"),
        (["remind me twice a day to stretch", "at 10am and 8pm"], "today at 20:00 to stretch, repeating every day"),
        (["remind me tomorrow to call", "at 5"], "2 March, at 17:00"),
        (["remind me on friday at 3pm to call", "actually make that half past six"], "Friday 5 March at 18:30"),
        (["remind me at 6pm to call", "move it to friday"], "Friday 5 March at 18:00"),
        (["remind me at 6pm to call", "push it back an hour", "undo that"], "today at 18:00"),
        (["wake me at 7", "actually wake me at 6:30", "what alarms do I have"], "at 06:30."),
        (["wake me at 7", "wake me at 8", "what's my next alarm", "and after that"], "at 08:00"),
        (["wake me at 7", "wake me at 8", "move my 7am alarm to 7:30"], "at 07:30"),
        (["remind me at 4 to call", "make it every day"], "today at 16:00 to call, repeating every day"),
        (["remind me at 4 to call the vet", "hello", "move the vet reminder", "to 8pm"], "today at 20:00"),
        (["add the dentist to my calendar for friday at 3", "hello", "when's the dentist"], "5 March at 15:00"),
    ],
)
def test_answers_and_corrections_complete_the_request(diary, turns, reply):
    assert reply in last(diary, *turns).text


@pytest.mark.parametrize("between", ["what's the capital of Peru", "never mind", "my sister lives in Leeds"])
def test_an_unrelated_turn_drops_the_question(diary, between):
    assert last(diary, "remind me to call", between, "at 5").text is None
    assert last(diary, "remind me at 5", between, "feed the cat").text is None
    assert diary.log == []


def test_a_shared_verb_does_not_cancel_the_wrong_one(diary):
    assert last(diary, "remind me at 6 to call dad", "cancel the call mum reminder").kind == "unknown"
    assert last(diary, "remind me at 5 to call mum", "cancel the call reminder").kind == "question"


def test_a_remark_about_one_thing_does_not_cancel_another(diary):
    assert (
        last(diary, "remind me at 6 to get the parcel", "I've called the vet, you can cancel that reminder").kind
        == "unknown"
    )


def test_a_day_after_a_listing_asks_about_that_day_and_moves_nothing(diary):
    answer = last(diary, "remind me at 6 to call", "what reminders do I have today", "and tomorrow")
    assert (answer.text, len(diary.log)) == ("You have no reminders on Tuesday 2 March.", 1)


def test_one_day_of_a_repeat_can_be_skipped(diary):
    last(diary, "wake me at 6:30 on weekdays", "skip tomorrow", "cancel thursday's alarm")
    assert rings(diary, 3) == ["03 Mar 06:30", "05 Mar 06:30", "08 Mar 06:30"]


def test_snoozing_or_turning_off_an_alarm_leaves_its_rule(diary):
    diary.say("wake me at 6:30 every day")
    rings(diary, 1)
    diary.say("snooze")
    assert rings(diary, 1) == ["02 Mar 06:40"]
    diary.say("turn off the alarm")
    assert rings(diary, 1) == ["03 Mar 06:30"]


def test_many_missed_times_are_one_late_reminder(diary):
    diary.say("remind me every day at 8pm to stretch")
    diary.wait(days=5)
    assert diary.say("hello").notice == "Reminder: stretch. This is late: it was due on Monday 1 March at 20:00."
    assert "stretch" in diary.say("did I miss any reminders").text
    assert rings(diary, 1) == ["06 Mar 20:00"]


@pytest.mark.parametrize(
    ("start", "said", "times"),
    [
        ((3, 26), "every day at 8am", ["27 Mar 08:00", "28 Mar 07:00", "29 Mar 07:00"]),
        ((3, 26), "every day at 1:30am", ["27 Mar 01:30", "28 Mar 01:30", "29 Mar 00:30"]),  # there is no 01:30
        ((10, 29), "every day at 1:30am", ["30 Oct 00:30", "31 Oct 00:30", "01 Nov 01:30"]),  # there are two
        ((3, 27), "every 8 hours", ["27 Mar 20:00", "28 Mar 04:00", "28 Mar 12:00"]),
        ((3, 15), "every other tuesday at 7pm", ["16 Mar 19:00", "30 Mar 18:00", "13 Apr 18:00"]),
        ((1, 1), "on the 31st of every month at noon", ["31 Jan 12:00", "28 Feb 12:00", "31 Mar 11:00"]),
    ],
)
def test_a_repeat_follows_the_wall_clock_across_daylight_saving(tmp_path, start, said, times):
    diary = Diary(tmp_path, datetime(2027, *start, 12, tzinfo=UTC))
    diary.say(f"remind me {said} to stretch")
    assert rings(diary, 3) == times


def test_a_timer_runs_its_length_while_the_clocks_go_back(tmp_path):
    diary = Diary(tmp_path, datetime(2027, 10, 31, 0, 45, tzinfo=UTC))
    assert diary.say("timer for 30 minutes").text == "Timer set for 30 minutes."
    assert rings(diary, 1) == ["31 Oct 01:15"]


def test_a_time_said_while_the_clocks_go_back_is_not_taken_for_the_past(tmp_path):
    diary = Diary(tmp_path, datetime(2027, 10, 31, 1, 10, tzinfo=UTC))  # the second 01:10
    diary.say("remind me at 1:30am to sleep")
    assert rings(diary, 1) == ["31 Oct 01:30"]


def test_forgetting_one_leaves_another_with_the_same_words(tmp_path):
    diary = Diary(tmp_path)
    for day in ("friday", "tuesday"):
        diary.say(f"remind me on {day} at 5pm to call the bank")
    diary.say("forget that")
    assert "Friday" in diary.say("what reminders do I have").text
