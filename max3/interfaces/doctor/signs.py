"""What a check yields."""

import shlex
from typing import Literal, NamedTuple

from max3.config.home import Home


class Sign(NamedTuple):
    status: Literal["ok", "note", "failure"]
    detail: str
    remedy: str | None = None


def ok(detail: str) -> Sign:
    return Sign("ok", detail)


def note(detail: str, remedy: str | None) -> Sign:
    return Sign("note", detail, remedy)


def failure(detail: str, remedy: str) -> Sign:
    return Sign("failure", detail, remedy)


def lack(is_wanted: bool, detail: str, remedy: str) -> Sign:
    """What is missing is a failure only if the settings ask for it."""
    return Sign("failure" if is_wanted else "note", detail, remedy)


def command(*words: object) -> str:
    return shlex.join(map(str, words))


def edit(home: Home) -> str:
    return f"${{EDITOR:-nano}} {command(home.config)}"
