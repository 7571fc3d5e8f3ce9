"""One request each, on Monday 1 March at 09:00."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.actors.agenda.diary import NAMES, Diary

SET = """
set a timer for two and a half hours | Timer set for 2 hours and 30 minutes.
pasta timer eleven minutes | Pasta timer set for 11 minutes.
start a 3 minute egg timer | Egg timer set for 3 minutes.
I need a timer for the rice, eighteen minutes | Rice timer set for 18 minutes.
set a timer for 10 and call it tea | Tea timer set for 10 minutes.
tell me when ninety seconds are up | Timer set for 1 minute and 30 seconds.
stick a timer on for quarter of an hour | Timer set for 15 minutes.
the pizza needs 12 minutes, set a timer | Timer set for 12 minutes.
remind me a week today to check | on Monday 8 March at 09:00 to check.
remind me to stretch at 6 every night this week | repeating every day until 7 March.
wake me at 7 | tomorrow, Tuesday 2 March, at 07:00.
set an alarm for 6:30 on weekdays | at 06:30, repeating every weekday.
set an alarm for 6am and another for 615am | at 06:00. Your alarm is set for tomorrow, Tuesday 2 March, at 06:15.
remind me at 5 to book a table for Friday | today at 17:00 to book a table for Friday.
remind me tomorrow to book a table for 4 | at 09:00 to book a table for 4.
remind me to do the weekly shop on saturday | on Saturday 6 March at 09:00 to do the weekly shop.
remind me to walk for 20 minutes at 5 | today at 17:00 to walk for 20 minutes.
remind me about tomorrow's meeting tonight | today at 20:00 about tomorrow's meeting.
remind me tomorrow at 7 about dinner with Jo | at 19:00 about dinner with Jo.
remind me that I'm meeting my sister at 4 | today at 16:00 that you're meeting your sister.
in 20 remind me to check the oven | today at 09:20 to check the oven.
I have a flight on Friday at 3, remind me an hour before | on Friday 5 March at 14:00 that you have a flight.
um could you remind me at 5 to call Max please | today at 17:00 to call Max.
remind me at 5 to email "Dr. O'Neil" (urgent!) | to email "Dr. O'Neil" (urgent!).
remind me at 5 to माँ को फोन करना | to माँ को फोन करना.
remind me to take my pills at 8am and 8pm every day | today at 20:00 to take your pills, repeating every day.
remind me every day at 8 to take them for 5 days | repeating every day until 6 March.
remind me every 4 hours to drink | today at 13:00 to drink, repeating every 4 hours.
remind me every monday and thursday at 6 to run | today at 18:00 to run, repeating every Monday and Thursday.
remind me every other friday at noon to pay | on Friday 5 March at 12:00 to pay, repeating every other week on Friday.
remind me on the last friday of every month to file | on Friday 26 March at 09:00 to file
remind me every year on 14 june to call Noémie | on Monday 14 June at 09:00 to call Noémie, repeating every year.
put the dentist in my calendar on friday at 3 | the dentist in your calendar for Friday 5 March at 15:00
schedule lunch with Deb for tomorrow at 1 | lunch with Deb in your calendar for tomorrow, Tuesday 2 March, at 13:00
"""
ASKED_BACK = """
remind me to call mum | When should it be?
remind me at 5 | What should I remind you about?
remind me today to call | At what time?
remind me twice a day to stretch | At what time?
remind me next month to call | On which day?
remind me yesterday to call | already passed
remind me at 8am today to call | already passed
remind me on 30 february to call | can't find that date
remind me in 999999999 days to call | can't find that date
remind me every 5 seconds to blink | How often
set an alarm for tomorrow | At what time?
set a timer | For how long?
set a timer for 0 seconds | For how long?
set a timer for 90 days | 30 days at most
"""
NOT_OURS = [
    "remind me what my wifi password is", "remind me where I was on Friday", "remind me of my pin",
    "my dentist appointment is on Tuesday", "when is mum's birthday", "don't forget my blood type is AB",
    "I set my alarm for 7 yesterday", "the alarm code is 1234", "what's the code for the alarm", "where's my diary",
    "forget the code for the alarm", "set the burglar alarm", "the oven timer is broken", "what is a timer",
    "I bought a timer yesterday", "how long is the Nile", "how are you", "how is it going", "hold on", "tell me a joke",
    "delete everything", "forget everything", "forget me", "forget the vet", "what's on today", "schedule a taxi for 3",
    "tell Ben my wifi password", "tell everyone where the key is", "tell Ben about the party", "let Ben know that",
    "move my dentist appointment to friday", "any travel alerts for Peru",
    "I no longer want you holding on to that appointment", "erase the vet", "what's in my diary today",
    "pause the music", "???",
]  # fmt: skip


def rows(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


@pytest.mark.parametrize(("said", "reply"), rows(SET))
def test_a_whole_request_is_done_at_once(tmp_path, said, reply):
    answer = Diary(tmp_path).say(said)
    assert answer.kind == "ack"
    assert reply in answer.text


@pytest.mark.parametrize(("said", "question"), rows(ASKED_BACK))
def test_what_is_missing_or_wrong_is_asked_for_and_nothing_is_kept(tmp_path, said, question):
    diary = Diary(tmp_path)
    answer = diary.say(said)
    assert (answer.kind, diary.log) == ("question", [])
    assert question in answer.text


@pytest.mark.parametrize("said", NOT_OURS)
def test_other_turns_are_left_alone_even_just_after_one_of_ours(tmp_path, said):
    diary = Diary(tmp_path)
    for request in ("wake me at 7", "remind me at 4 to get the vet a card for mum's birthday", "timer for 5 minutes"):
        diary.say(request)
    assert diary.say(said).text is None


def test_a_request_that_is_too_long_is_refused_whole(tmp_path):
    diary = Diary(tmp_path)
    assert diary.say("remind me at 5 to " + "buy bread and " * 300).kind == "refusal"
    assert diary.log == []


@pytest.mark.parametrize("said", ["timer for 5 minutes", "any reminders", "tell Ben I'm here", "any messages"])
def test_a_guest_is_refused(tmp_path, said):
    diary = Diary(tmp_path)
    diary.say("tell everyone the gate is open")
    answer = diary.say(said, "guest")
    assert (answer.kind, answer.notice, len(diary.log)) == ("refusal", None, 1)


TURNS = [said for said, _ in rows(SET) + rows(ASKED_BACK)] + [
    "cancel that", "undo that", "forget that", "snooze", "skip tomorrow", "skip next week", "make it 7", "no, 15",
    "move it to friday", "make it every day", "pause", "resume", "reset the timer", "add an hour", "done", "both",
    "the second one", "at 5", "feed the cat", "mark it as done", "cancel all my reminders", "forget all my timers",
    "what reminders do I have tomorrow", "did I miss any reminders", "how long left", "tell Ben I'm late",
    "any messages", "forget my message", "take 99 minutes off the timer", "push it back a day", "never mind",
]  # fmt: skip


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(TURNS), st.sampled_from([0, 0, 0, 20, 600, 9000])), max_size=20))
def test_any_conversation_replays_to_the_same_state_and_stays_private(tmp_path_factory, turns):
    diary = Diary(tmp_path_factory.getbasetemp())
    for said, minutes in turns:
        diary.wait(minutes=minutes)
        diary.say(said)
    assert diary.replayed().digest(NAMES) == diary.agenda.digest(NAMES)
    other = diary.say("what reminders do I have", "cleo")
    assert (other.notice, other.text, diary.agenda.held("CLEO")) == (None, "You have no reminders set.", [])
