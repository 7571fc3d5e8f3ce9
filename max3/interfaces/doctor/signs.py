"""What a check yields."""

import shlex
import sys
from pathlib import Path
from typing import Literal, NamedTuple

from max3.config.extras import MODULES, has_extra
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


def reinstall(package: str | None = None, extra: str | None = None) -> str:
    """To be run in MAX's folder. It keeps the extras that are there, however MAX was installed."""
    if (Path(sys.prefix) / "uv-receipt.toml").exists():  # `uv sync` would mend another environment
        extras = ",".join(sorted({*filter(has_extra, MODULES), *filter(None, [extra])}))
        return command("uv", "tool", "install", "--reinstall", f".[{extras}]" if extras else ".")
    options = (f" --extra {extra}" if extra else "") + (f" --reinstall-package {package}" if package else "")
    return f"uv sync --inexact{options}"


def edit(home: Home) -> str:
    return f"${{EDITOR:-nano}} {command(home.config)}"
