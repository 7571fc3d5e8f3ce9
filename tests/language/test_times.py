from datetime import UTC, datetime, timedelta

import pytest
from dateutil import tz
from hypothesis import given, settings
from hypothesis import strategies as st

from max3.language.numbers import in_digits
from max3.language.times import find_duration, find_when, say_duration, say_when

LONDON = tz.gettz("Europe/London")
NOW = datetime(2027, 3, 3, 10, 5, tzinfo=LONDON)  # a Wednesday


def table(text):
    return [tuple(cell.strip() for cell in line.split("|")) for line in text.strip().splitlines()]


FUTURE = table("""
    today | 2027-03-03 00:00 day
    the day after tomorrow | 2027-03-05 00:00 day
    tonight | 2027-03-03 18:00 day
    on friday | 2027-03-05 00:00 day
    on wednesday | 2027-03-10 00:00 day
    this wednesday | 2027-03-03 00:00 day
    next Monday | 2027-03-08 00:00 day
    friday next week | 2027-03-12 00:00 day
    a week on friday | 2027-03-12 00:00 day
    a week from today at five | 2027-03-10 17:00 minute
    this weekend | 2027-03-06 00:00 day
    next weekend | 2027-03-13 00:00 day
    in three days | 2027-03-06 00:00 day
    in a fortnight at 9 | 2027-03-17 09:00 minute
    in an hour and a half | 2027-03-03 11:35 minute
    next month | 2027-04-01 00:00 month
    next week | 2027-03-08 00:00 week
    at the end of the month | 2027-03-31 00:00 day
    in february | 2028-02-01 00:00 month
    in May | 2027-05-01 00:00 month
    in june next year | 2028-06-01 00:00 month
    on the fourteenth of june | 2027-06-14 00:00 day
    june 14th 1990 | 1990-06-14 00:00 day
    June 14, 1990 | 1990-06-14 00:00 day
    the third of may nineteen eighty four | 1984-05-03 00:00 day
    march 5 | 2027-03-05 00:00 day
    29 feb | 2028-02-29 00:00 day
    the 2nd | 2027-04-02 00:00 day
    2027-12-01 | 2027-12-01 00:00 day
    2027-12-01T08:15 | 2027-12-01 08:15 minute
    4/7/2027 | 2027-07-04 00:00 day
    on 3/15 | 2027-03-15 00:00 day
    Christmas | 2027-12-25 00:00 day
    on New Year's Eve | 2027-12-31 00:00 day
    at easter | 2027-03-28 00:00 day
    tomorrow at half past two | 2027-03-04 14:30 minute
    at half past two tomorrow | 2027-03-04 14:30 minute
    quarter to five | 2027-03-03 16:45 minute
    quarter to one | 2027-03-03 12:45 minute
    ten past | 2027-03-03 10:10 minute
    half seven | 2027-03-03 19:30 minute
    4:15pm | 2027-03-03 16:15 minute
    at 9 a.m. | 2027-03-04 09:00 minute
    16.30 | 2027-03-03 16:30 minute
    seven thirty | 2027-03-03 19:30 minute
    at seven oh five tomorrow | 2027-03-04 07:05 minute
    at 06:30 | 2027-03-04 06:30 minute
    noon | 2027-03-03 12:00 minute
    midnight | 2027-03-04 00:00 minute
    at 7 in the evening | 2027-03-03 19:00 minute
    six in the morning on sat | 2027-03-06 06:00 minute
    tomorrow morning at six | 2027-03-04 06:00 minute
    friday night at 1 | 2027-03-06 01:00 minute
    at twenty five to nine on 28 March | 2027-03-28 08:35 minute
""")
PAST = table("""
    yesterday | 2027-03-02 00:00 day
    last night | 2027-03-02 18:00 day
    this morning | 2027-03-03 05:00 day
    on friday | 2027-02-26 00:00 day
    last wednesday | 2027-02-24 00:00 day
    at the weekend | 2027-02-27 00:00 day
    two weeks ago | 2027-02-17 00:00 day
    three years ago | 2024-01-01 00:00 year
    in february | 2027-02-01 00:00 month
    last june | 2026-06-01 00:00 month
    last christmas | 2026-12-25 00:00 day
    in 2019 | 2019-01-01 00:00 year
    in twenty nineteen | 2019-01-01 00:00 year
    on the first of march | 2027-03-01 00:00 day
    at 8 | 2027-03-03 08:00 minute
    at 3 | 2027-03-02 15:00 minute
""")
NO_TIME = [
    "it may rain", "this may be wrong", "those 3 may come", "we march on", "I sat down", "the sun is out",
    "the code is 1984", "my pin is four four one seven", "he's seven", "she is 12 years old", "I take size 10",
    "I live at 14 Elm Road", "I live at 7 Elm Road", "it costs 16.30", "on the third floor", "I was the first",
    "my sister June is a nurse", "a christmas present", "good morning", "use 1/2 a cup", "every tuesday at 7pm",
    "on 30 february", "31/04/2027", "2027-13-01", "at 25:00", "in 999999 years", "call 0117 496 0123", "",
]  # fmt: skip


@pytest.mark.parametrize(
    ("said", "meant", "lean"), [(*row, "future") for row in FUTURE] + [(*row, "past") for row in PAST]
)
def test_a_time_is_read_as_typed_and_in_digits(said, meant, lean):
    for text in (said, in_digits(said)):
        when = find_when(text, NOW, lean)
        assert f"{when.start:%Y-%m-%d %H:%M} {when.grain}" == meant
        assert when.span == (0, len(text))


@pytest.mark.parametrize("text", NO_TIME)
def test_other_words_and_impossible_dates_are_no_time(text):
    assert find_when(text, NOW) is None
    assert find_when(in_digits(text), NOW) is None


def test_the_span_is_in_the_text_as_it_was_given():
    text = "Zoë's coming on Friday at half past two with Ben"
    assert text[slice(*find_when(text, NOW).span)] == "on Friday at half past two"


def test_a_day_and_its_time_may_stand_apart():
    text = "tomorrow we have dinner at 7"
    when = find_when(text, NOW)
    assert (when.start.day, when.start.hour, text[slice(*when.also)]) == (4, 19, "at 7")


def test_days_follow_the_wall_clock_and_hours_do_not():
    eve = datetime(2027, 3, 27, 12, tzinfo=LONDON)
    day = find_when("tomorrow", eve)
    assert day.end.astimezone(UTC) - day.start.astimezone(UTC) == timedelta(hours=23)
    assert find_when("in 24 hours", eve).start.hour == 13
    assert find_when("tomorrow at noon", eve).start.astimezone(UTC).hour == 11
    assert f"{find_when('tomorrow at 1:30am', eve).start:%H:%M %Z}" == "02:30 BST"
    assert f"{find_when('31 october at 1:30am', eve).start:%H:%M %Z}" == "01:30 BST"


@pytest.mark.parametrize(
    ("said", "seconds"),
    {
        "two and a half hours": 9000,
        "an hour and a half": 5400,
        "half an hour": 1800,
        "three quarters of an hour": 2700,
        "a forty-five second timer": 45,
        "1 hour and 20 minutes": 4800,
        "an hour twenty": 4800,
        "1h30m": 5400,
        "a 10-minute nap": 600,
        "a couple of days": 172_800,
    }.items(),
)
def test_lengths_of_time(said, seconds):
    assert find_duration(said).length == timedelta(seconds=seconds)


def test_times_are_said_in_full():
    assert say_when(datetime(2027, 3, 9, 19, tzinfo=UTC), "minute", NOW) == "on Tuesday 9 March at 19:00"
    assert say_when(datetime(2026, 6, 1, tzinfo=UTC), "month", NOW) == "in June 2026"
    assert say_duration(timedelta(seconds=3661)) == "1 hour, 1 minute and 1 second"


WORDS = sorted({word for said, _ in FUTURE + PAST for word in said.split()} | {"every", "0", "99", "²", "٣", "ago"})


@settings(max_examples=200)
@given(st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join))
def test_any_jumble_of_time_words_gives_a_real_span_or_nothing(text):
    find_duration(text)
    if when := find_when(in_digits(text), NOW):
        assert when.start.timestamp() < when.end.timestamp()
        assert 0 <= when.span[0] < when.span[1] <= len(in_digits(text))
