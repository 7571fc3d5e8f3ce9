"""Where each role is, and what may be asked of one. The client imports this, so it stays light."""

from typing import Literal, get_args

from max3.actors.requests import Request, Speaker, Text
from max3.events.registry import Record
from max3.events.voice import Tuning

Role = Literal["think", "speak", "watch"]  # each is also the name of a Ray resource
ROLES: tuple[Role, ...] = get_args(Role)


class NodeStatus(Record):
    id: str  # Ray's, which is new at each start of the node
    address: str
    state: Literal["home", "up", "joining", "lost", "refused"]
    roles: tuple[Role, ...] = ()  # that its resources offer
    problem: str | None = None


class Tally(Record):
    calls: int = 0  # that other nodes have answered since MAX started
    problem: str | None = None  # why the latest was not


class RoleStatus(Tally):
    role: Role
    node: str | None = None  # its address, or None for home


class Voicing(Request):
    """One phrase of a reply."""

    user: Speaker
    text: Text
    tuning: Tuning
    cited: tuple[str, ...] = ()  # the IDs of the reply's sources
