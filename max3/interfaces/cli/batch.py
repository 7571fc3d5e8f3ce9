"""`--batch`: JSON Lines in, and JSON Lines out."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from io import BufferedReader
from typing import Any, TypeVar, cast

import click

from max3.config.errors import MaxError
from max3.interfaces.cli.output import show

T = TypeVar("T")
READ_BYTES = 4096  # some dozens of lines: few enough that no turn waits long behind them


def run_batch(text_key: str, optional: tuple[str, ...], handle: Callable[..., object]) -> None:
    """One line out for each line in. A bad one gets {"error"}, the rest go on, and the command fails at the end."""
    _report(_attempt(line, text_key, optional, handle) for line in sys.stdin)


def run_batch_together(
    text_key: str, optional: tuple[str, ...], check: Callable[..., T], handle: Callable[[list[T]], Sequence[object]]
) -> None:
    """The same, but all the good lines that have arrived are handled at once."""

    def outcomes() -> Iterator[object]:
        for lines in _arrived():
            checked = [_attempt(line, text_key, optional, check) for line in lines]
            good = {n: one for n, one in enumerate(checked) if one is not None and not isinstance(one, MaxError)}
            handled = dict(zip(good, handle(list(good.values())) if good else (), strict=True))
            yield from (handled.get(n, one) for n, one in enumerate(checked))

    _report(outcomes())


def _arrived() -> Iterator[list[str]]:
    """It never waits for more while it has a whole line."""
    stream, begun = cast(BufferedReader, sys.stdin.buffer), b""
    while more := stream.read1(READ_BYTES):
        *lines, begun = (begun + more).split(b"\n")
        yield [line.decode(errors="surrogateescape") for line in lines]
    yield [begun.decode(errors="surrogateescape")]


def _attempt(line: str, text_key: str, optional: tuple[str, ...], handle: Callable[..., T]) -> T | MaxError | None:
    if not line.strip():
        return None
    try:
        fields = _fields(line, text_key, optional)
        return handle(fields.pop(text_key), **fields)
    except MaxError as error:
        return error


def _report(outcomes: Iterable[object]) -> None:
    failures = []
    for number, outcome in enumerate(outcomes, 1):
        if isinstance(outcome, MaxError):
            failures.append(f"line {number}: {outcome}")
            show({"error": str(outcome)}, as_json=True)
        elif outcome is not None:
            show(outcome, as_json=True)
    if failures:
        raise MaxError(f"{len(failures)} failed, the first on {failures[0]}")


def _fields(line: str, text_key: str, optional: tuple[str, ...]) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        fields = json.loads(line.removeprefix("\ufeff"))
        if isinstance(fields, dict) and text_key in fields:
            # A misspelt "user" would file someone's words under another member.
            if unknown := fields.keys() - {text_key, *optional}:
                raise MaxError(f"There is no field {min(unknown)[:40]!r}. Use {text_key}, {' and '.join(optional)}.")
            return {key: value for key, value in fields.items() if value is not None or key == text_key}
    raise MaxError(f'That is not a JSON object with "{text_key}". Send one such object per line.')


def one_or_batch(words: tuple[str, ...], batch: bool) -> str:
    if batch == bool(words):
        raise click.UsageError("Give either some text or --batch")
    return " ".join(words)
