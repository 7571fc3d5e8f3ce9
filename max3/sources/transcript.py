"""Conversations, as JSON Lines of id, speaker, text, time and session. Only the text is required."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from itertools import islice
from typing import Any, NamedTuple

from dateutil import parser

from max3.config.errors import MaxError
from max3.events.documents import PassageKept
from max3.events.knowledge import Origin
from max3.sources import documents
from max3.sources.documents import Documents, UnreadableError, key_of

LONGEST_TURN, LONGEST_LABEL = 10_000, 200  # characters
# For each field, its usual name first, and then what exports call it.
NAMES = {
    "id": ("id", "messageid", "turnid"),
    "speaker": ("speaker", "author", "sender", "from", "name", "user", "role"),
    "text": ("text", "content", "message", "utterance"),
    "time": ("time", "timestamp", "datetime", "date", "createdat", "ts"),
    "session": ("session", "sessionid", "conversation", "conversationid"),
}
EPOCH_TIME = re.compile(r"(\d{9,10})(?:\d{3}|\d{6})?(?:\.\d+)?")  # seconds, milliseconds or microseconds
REMARK = re.compile(r"#.*|//.*|```\w*|[\[\]]")


class Said(NamedTuple):
    text: str
    ref: str | None
    speaker: str | None
    session: str | None
    at: datetime | None


def read_transcript(origin: Origin, zone: tzinfo) -> Documents:
    path = documents.existing(origin.path, "transcript")
    try:
        content = documents.text_of(path, documents.LARGEST_INPUT)
    except UnreadableError as error:
        raise MaxError(f"{path} {error}.") from None
    rows = list(islice(_rows(content), documents.MOST_PASSAGES + 1))
    documents.within_limit(len(rows), path)
    found, repeats = Documents([], [], set()), Counter[Said]()
    file, at = documents.printable(path.resolve()), documents.changed_at(path)
    for where, row in rows:
        try:
            said = _said(row, zone)
        except UnreadableError as error:
            found.rejected.append(f"{where}: {error}")
            continue
        repeats[said] += said.ref is None  # with no IDs, a second "yes" is another turn
        at, moment = said.at or at, said.at and said.at.isoformat()
        # A file may be written over with the next day's turns, numbered afresh. Only the very same turn is replaced.
        place = key_of(file, said.session, said.ref, moment) if said.ref and moment else ""
        key = key_of(*said[:-1], moment, repeats[said])
        fields = said._replace(at=at)._asdict()
        found.passages.append(PassageKept(kind="transcript", source=origin.source, key=key, place=place, **fields))
    if not found.passages:
        why = f" ({found.rejected[0]})" if found.rejected else ""
        raise MaxError(f'{path} holds no turns{why}. Each line needs a JSON object with a "text".')
    return found._replace(places={passage.place for passage in found.passages} - {""})


def _rows(content: str) -> Iterator[tuple[str, Any]]:
    """Each with where it is. A line is parsed later, so that too many are refused at once."""
    if content.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            yield from [(f"item {n}", row) for n, row in enumerate(json.loads(content), 1)]
            return
    for n, line in enumerate(content.split("\n"), 1):
        if (line := line.strip().lstrip("\ufeff")) and not REMARK.fullmatch(line):
            yield f"line {n}", line.removesuffix(",")


def _said(row: Any, zone: tzinfo) -> Said:
    with suppress(ValueError, RecursionError):
        row = json.loads(row, strict=False) if isinstance(row, str) else row
    if not isinstance(row, dict):
        raise UnreadableError("it is not one whole JSON object")
    given = {"".join(filter(str.isalnum, name)).lower(): value for name, value in row.items() if value is not None}
    ref, speaker, text, time, session = (
        _field(name, next((given[other] for other in others if other in given), "")) for name, others in NAMES.items()
    )
    if not text:
        raise UnreadableError("no text")
    return Said(text, ref, speaker, session, _moment(time, zone) if time else None)


def _field(name: str, value: Any) -> str | None:
    if isinstance(value, list | dict | bool):
        raise UnreadableError(f"the {name} is not a string or a number")
    text = documents.clean(str(int(value) if isinstance(value, float) and value.is_integer() else value)).strip()
    if len(text) > (longest := LONGEST_TURN if name == "text" else LONGEST_LABEL):
        raise UnreadableError(f"the {name} is longer than {longest:,} characters")
    if text.encode(errors="replace").decode() != text:
        raise UnreadableError(f"the {name} is not valid Unicode")
    return text or None


def _moment(text: str, zone: tzinfo) -> datetime:
    """One without an offset is on the reader's own clock."""
    try:
        if counted := EPOCH_TIME.fullmatch(text):
            return datetime.fromtimestamp(int(counted[1]), UTC)
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            moment = _written_out(text)
        if not 1900 <= moment.year < 3000:
            raise ValueError
        return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
    except (ValueError, OverflowError):
        raise UnreadableError(f"the time {text[:40]!r} is unclear; write it as 2027-03-01T09:00") from None


def _written_out(text: str) -> datetime:
    """Only if it means one thing, whether the day or the month comes first, and whatever today is."""

    def offset(name: str | None, seconds: int | None) -> int | None:
        if name and seconds is None:
            raise ValueError  # "IST" is three zones
        return seconds

    is_year_first = text[:4].isdigit()
    readings = {
        parser.parse(text, default=datetime(year, month, month), dayfirst=day_first, tzinfos=offset)  # noqa: DTZ001
        for year, month, day_first in ((2000, 1, False), (2004, 3, not is_year_first))
    }
    (moment,) = readings
    return moment
