"""`--batch`: JSON Lines in, and JSON Lines out."""

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import click

from max3.config.errors import MaxError
from max3.interfaces.cli.output import show


def run_batch(text_key: str, optional: tuple[str, ...], handle: Callable[..., object]) -> None:
    """One line out for each line in. A bad one gets {"error"}, the rest go on, and the command fails at the end."""
    failures = []
    for number, line in enumerate(sys.stdin, 1):
        if line.strip():
            try:
                fields = _fields(line, text_key, optional)
                show(handle(fields.pop(text_key), **fields), as_json=True)
            except MaxError as error:
                failures.append(f"line {number}: {error}")
                show({"error": str(error)}, as_json=True)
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
