"""Which node has each role. It is kept in small files, so that any process at home can look without a call."""

import shutil
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from max3.actors.runtime.roles.report import ROLES, NodeStatus, Role, RoleStatus, Tally
from max3.config.home import Home
from max3.events.envelope import new_id
from max3.events.registry import Record


class Placement(Record):
    nodes: tuple[NodeStatus, ...] = ()
    away: dict[Role, NodeStatus] = {}  # the other roles are at home


class Board:
    def __init__(self, home: Home) -> None:
        self._home = home

    def _path(self, name: str) -> Path:
        return self._home.runtime / "roles" / name

    def _write(self, name: str, record: Record) -> None:
        self._path(name).parent.mkdir(parents=True, exist_ok=True)
        (draft := self._path(new_id())).write_text(record.model_dump_json())
        draft.replace(self._path(name))

    def clear(self) -> None:
        shutil.rmtree(self._path(""), ignore_errors=True)

    def post(self, placement: Placement) -> None:
        self._write("placement", placement)

    def placement(self) -> Placement:
        with suppress(OSError, ValidationError):
            return Placement.model_validate_json(self._path("placement").read_bytes())
        return Placement()

    def node_of(self, role: Role) -> NodeStatus | None:
        return self.placement().away.get(role)

    def _tally(self, role: Role) -> Tally:
        with suppress(OSError, ValidationError):
            return Tally.model_validate_json(self._path(role).read_bytes())
        return Tally()

    def note(self, role: Role, problem: str | None = None) -> None:
        """How a call to another node went."""
        with suppress(OSError):  # a full disk must not fail the work for this
            self._write(role, Tally(calls=self._tally(role).calls + (problem is None), problem=problem))

    def roles(self) -> list[RoleStatus]:
        """Empty unless some node offers one."""
        placement = self.placement()
        addresses = {role: node.address for role, node in placement.away.items()}
        found = [RoleStatus(role=role, node=addresses.get(role), **dict(self._tally(role))) for role in ROLES]
        return found if any(node.roles for node in placement.nodes) else []
