"""Failures that cross a process boundary. Ray would log an exception's message, and that may quote someone."""

import traceback
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar

from max3.config.errors import MaxError, explain
from max3.config.home import Home

T = TypeVar("T")


class Failure(NamedTuple):
    message: str


def reported(home: Home, error: Exception) -> Failure:
    """Note where an unexpected error arose, without its message, and return what the user should be told."""
    if not isinstance(error, MaxError):
        frames = "".join(traceback.format_tb(error.__traceback__))
        with suppress(OSError), home.process_log.open("a", encoding="utf-8") as log:
            log.write(f"{datetime.now(UTC):%F %T} {type(error).__name__}\n{frames}")
    return Failure(explain(error))


def unwrapped(outcome: T | Failure) -> T:
    if isinstance(outcome, Failure):
        raise MaxError(outcome.message)
    return outcome
