"""Dates and times of day, as they are said."""

import re

from max3.perception.synthesis.spoken_numbers import DATA, words

MONTHS = DATA["words"]["months"].split()
MONTH = "|".join([*MONTHS, "Sept", *(month[:3] for month in MONTHS)])
DAY = r"(3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
ON_THE_CLOCK = re.compile(rf"(?:{DATA['words']['clock']})$")
EVENING = re.compile(rf"\b(?:{DATA['words']['evening']})\b", re.IGNORECASE)
HALVES = {"a": "A-M", "p": "P-M"}


def say_times(text: str) -> str:
    text = re.sub(r"\b(UTC|GMT) ?([-+−])(\d\d?)(?::(\d\d))?", _offset, text)
    text = re.sub(r"\b(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)(?:[T ](?=\d\d:)()|\b)", _iso, text)
    text = re.sub(r"\b(\d\d?)/(\d\d?)/(\d{4})\b", _slashed, text)
    text = re.sub(r"(:\d\d|\d ?[ap]m) ?[-–] ?(?=\d\d?(?::\d\d| ?[ap]m))", r"\1 to ", text)
    text = re.sub(r"(?<![\d:.])(\d\d?)(?:[:.]([0-5]\d))? ?([ap])m\b", _twelve_hour, text, flags=re.IGNORECASE)
    text = re.sub(r"(?<![\d:])([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?(?![\d:]\d|\d)", _time, text)
    text = re.sub(rf"(\b[Tt]he )?(?<![\w.,]){DAY} (?:of )?({MONTH})\b(?: (\d{{4}})\b)?", _day_first, text)
    text = re.sub(rf"\b({MONTH}) {DAY}\b(?![.,]\d| [a-z]+s\b)(?:,? (\d{{4}})\b)?", _month_first, text)
    text = re.sub(rf"\b({MONTH}) (\d{{4}})\b", lambda match: _month(match[1]) + _year(match[2]), text)
    return re.sub(r"(?<=\d):(?=\d)", " to ", text)  # what is left is a ratio or a score


def _offset(match: re.Match[str]) -> str:
    hours, minutes = int(match[3]), int(match[4] or 0)
    sign, rest = "plus" if match[2] == "+" else "minus", f" {words(minutes)}" if minutes else ""
    return f"{match[1]} {sign} {words(hours)}{rest}" if hours or minutes else match[1]


def _iso(match: re.Match[str]) -> str:
    return f"{int(match[3])} {MONTHS[int(match[2]) - 1]} {match[1]}{'' if match[4] is None else ' at '}"


def _slashed(match: re.Match[str]) -> str:
    """The day comes first unless that is impossible, as when MAX reads a date."""
    day, month = int(match[1]), int(match[2])
    day, month = (month, day) if month > 12 else (day, month)
    return f"{day} {MONTHS[month - 1]} {match[3]}" if 1 <= month <= 12 else match[0]


def _clock(hour: int, minute: int) -> str:
    return words(hour) + ("" if not minute else f" {'oh ' * (minute < 10)}{words(minute)}")


def _twelve_hour(match: re.Match[str]) -> str:
    return f"{_clock(int(match[1]), int(match[2] or 0))} {HALVES[match[3].lower()]}"


def _time(match: re.Match[str]) -> str:
    hour, minute = int(match[1]), int(match[2])
    before, after = match.string[: match.start()], match.string[match.end() :]
    said = _clock(hour % 12 or 12, minute)
    is_ours = len(match[1]) == 2 and ON_THE_CLOCK.search(before) and not EVENING.search(match.string)
    if match[1] == "0":  # a length of time, as no clock shows it
        said = f"zero {words(minute)}"
    elif not minute and hour in (0, 12):
        said = "twelve noon" if hour else "midnight"
    elif hour > 12 or match[1][0] == "0" or is_ours:
        said += " " + HALVES["p" if hour >= 12 else "a"]
    elif not minute and not after.startswith(" o'clock"):
        said += " o'clock"
    return f"{said} and {int(match[3])} sec" if int(match[3] or 0) else said


def _month(name: str) -> str:
    return next(month for month in map(str, MONTHS) if month.startswith(name))


def _year(year: str | None) -> str:
    return f" {words(int(year), 'year')}" if year else ""


def _day_first(match: re.Match[str]) -> str:
    year = f",{_year(match[4])}" if match[4] else ""
    return f"{match[1] or 'the '}{words(int(match[2]), 'ordinal')} of {_month(match[3])}{year}"


def _month_first(match: re.Match[str]) -> str:
    year = f",{_year(match[3])}" if match[3] else ""
    return f"{_month(match[1])} {words(int(match[2]), 'ordinal')}{year}"
