"""Which cluster a home belongs to, and whether that cluster asks for a token."""

import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from max3.config.errors import MaxError
from max3.config.home import Home
from max3.events.registry import Record

TOKEN, TOKEN_PATH = "RAY_AUTH_TOKEN", "RAY_AUTH_TOKEN_PATH"
GUARD = "Start it with `max3 node head`, or with RAY_AUTH_MODE=token."
READY = "ready"  # what the process of a node reports, unless it has a failure to tell
KNOCK_S = 30  # most of it is for importing Ray on a busy machine
REFUSED = 77  # an exit status
# In a process of its own, since Ray reads its token once in each.
KNOCK = f"""
import sys, ray
try:
    ray._raylet.GcsClient(sys.argv[1]).get_all_node_info(timeout=5)
except ray.exceptions.AuthenticationError:
    sys.exit({REFUSED})
"""
Outcome = Literal["admitted", "refused", "unanswered"]


class Membership(Record):
    address: str
    token_path: str | None  # never the token itself

    @property
    def environment(self) -> dict[str, str]:
        return {"RAY_AUTH_MODE": "token"} | ({TOKEN_PATH: self.token_path} if self.token_path else {})


def token_path() -> Path:
    """Where Ray reads it from, unless it is in the environment."""
    return Path(os.environ.get(TOKEN_PATH) or Path.home() / ".ray" / "auth_token").absolute()


def has_token() -> bool:
    return bool(os.environ.get(TOKEN) or (token_path().exists() and token_path().read_bytes().strip()))


def _record(home: Home) -> Path:
    return home.process_log.with_name("cluster.json")


def remember(home: Home, address: str) -> None:
    path = None if os.environ.get(TOKEN) else str(token_path())
    with suppress(OSError):
        _record(home).write_text(Membership(address=address, token_path=path).model_dump_json())


def forget(home: Home) -> None:
    with suppress(OSError):
        _record(home).unlink()


def remembered(home: Home) -> Membership | None:
    with suppress(OSError, ValidationError):
        return Membership.model_validate_json(_record(home).read_bytes())
    return None


def knock(address: str, environment: Mapping[str, str]) -> Outcome:
    command = [sys.executable, "-P", "-c", KNOCK, address]
    with suppress(subprocess.TimeoutExpired):
        done = subprocess.run(command, env={**os.environ, **environment}, capture_output=True, timeout=KNOCK_S)
        if done.returncode in (0, REFUSED):
            return "refused" if done.returncode else "admitted"
    return "unanswered"


def unguarded(address: str) -> MaxError:
    return MaxError(f"The Ray cluster at {address} asks for no token, so anyone could run code on its nodes. {GUARD}")


def refusal(address: str) -> MaxError:
    """Ray has one error for a wrong token and for a cluster that asks for none. A call without one tells them apart."""
    if knock(address, {"RAY_AUTH_MODE": "disabled"}) == "admitted":
        return unguarded(address)
    place = TOKEN if os.environ.get(TOKEN) else token_path()
    return MaxError(
        f"The Ray cluster at {address} asks for a token, and {place} doesn't hold it. "
        f"Copy the head's there, or set {TOKEN_PATH} to its absolute path."
    )
