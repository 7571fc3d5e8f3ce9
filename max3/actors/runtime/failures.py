"""Failures that cross a process boundary. Ray would log an exception's message, and that may quote someone."""

import os
import time
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, TypeVar

from max3.config.errors import MaxError, explain
from max3.config.home import Home

T = TypeVar("T")
STAMP_BYTES, MOST_RECALLED = 11, 100  # a time and its newline; errors


class Failure(NamedTuple):
    message: str


def reported(home: Home, error: Exception) -> Failure:
    """Note where an unexpected error arose, without its message, and return what the user should be told."""
    if not isinstance(error, MaxError):
        frames = "".join(traceback.format_tb(error.__traceback__))
        with suppress(OSError), home.process_log.open("a", encoding="utf-8") as log:
            log.write(f"{datetime.now(UTC):%F %T} {type(error).__name__}\n{frames}")
        with suppress(OSError), _errors(home).open("a", encoding="ascii") as stamps:
            stamps.write(f"{time.time():010.0f}\n")
    return Failure(explain(error))


def _errors(home: Home) -> Path:
    return home.process_log.with_name("errors")


def recent_errors(home: Home) -> list[datetime]:
    """When the latest unexpected errors arose, in any of MAX's processes. A request that was refused is none."""
    with suppress(OSError, ValueError, OverflowError), _errors(home).open("rb") as stamps:
        stamps.seek(max(0, stamps.seek(0, os.SEEK_END) - MOST_RECALLED * STAMP_BYTES))
        return [datetime.fromtimestamp(int(line), UTC) for line in stamps if len(line) == STAMP_BYTES]
    return []


def unwrapped(outcome: T | Failure) -> T:
    if isinstance(outcome, Failure):
        raise MaxError(outcome.message)
    return outcome
