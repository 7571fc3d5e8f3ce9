"""MAX's own state, rest, journal, dreams and lessons: `Resident().reflection`."""

from datetime import date, datetime, timedelta

from max3.actors.reflection.report import LONGEST_REST, Dreams, Journal, Lesson, Pause, Reader, Rest, State
from max3.actors.requests import Personal
from max3.config.errors import MaxError
from max3.events.envelope import new_id
from max3.interfaces.connection import Connection

DAYS_AGO = {"today": 0, "yesterday": 1}


def _length(duration: timedelta | str) -> timedelta:
    from max3.language.times.durations import durations_in, length_of  # its grammar would slow every command's start
    from max3.language.times.tokens import tokens_of

    length = duration
    if isinstance(duration, str):
        words = [token.word for token in tokens_of(duration[:80])] if "-" not in duration else []
        whole = (length_of(delta) for place, delta in durations_in(words) if len(place) == len(words))
        length = next(whole, timedelta())
    if not isinstance(length, timedelta) or not timedelta() < length <= LONGEST_REST:
        raise MaxError(f"Bad duration {str(duration)[:40]!r}. Give one of up to a year, such as 90s, 45m or '2 hours'.")
    return length


def _day(day: date | str) -> date:
    if isinstance(day, date):
        return day.date() if isinstance(day, datetime) else day
    if (name := str(day).lower()) in DAYS_AGO:
        return datetime.now().astimezone().date() - timedelta(days=DAYS_AGO[name])
    try:
        return date.fromisoformat(name)
    except ValueError:
        raise MaxError(f"Bad day {name[:40]!r}. Give today, yesterday or a date such as 2027-03-01.") from None


class ReflectionClient:
    def __init__(self, connection: Connection, user: str) -> None:
        self._connection, self._user = connection, user

    def state(self, *, user: str | None = None) -> State:
        """As one member sees it: no other member's questions or news count."""
        request = Reader.parse({"user": self._user if user is None else user})
        return State(**self._connection.call("reflection.state", request.model_dump()))

    def pause(self, duration: timedelta | str | None = None) -> Rest:
        """Stop background work, for a time such as "2 hours", or else until `resume`."""
        seconds = None if duration is None else _length(duration).total_seconds()
        request = Pause.parse({"seconds": seconds, "correlation_id": new_id()})
        return Rest(**self._connection.call("reflection.pause", request.model_dump()))

    def resume(self) -> bool:
        """Whether it was resting."""
        return bool(self._connection.call("reflection.resume", {"correlation_id": new_id()}))

    def journal(self, day: date | str | None = None) -> Journal:
        """One day's entry, or all of them. Today's is the day so far."""
        fields = {"day": None if day is None else _day(day).isoformat()}
        return Journal(**self._connection.call("reflection.journal", fields))

    def write(self) -> Journal:
        """Write the journal up to now. What happens later today is added to today's entry."""
        return Journal(**self._connection.call("reflection.write"))

    def dreams(self) -> Dreams:
        return Dreams(**self._connection.call("reflection.dreams"))

    def dream(self) -> Dreams:
        """Dream now, and return what came of it."""
        return Dreams(**self._connection.call("reflection.dream", {"correlation_id": new_id()}))

    def lessons(self, *, user: str | None = None) -> list[Lesson]:
        """What a member's corrections have taught it, the oldest first."""
        request = Personal.parse({"user": self._user if user is None else user})
        return [Lesson(**each) for each in self._connection.call("reflection.lessons", request.model_dump())]
