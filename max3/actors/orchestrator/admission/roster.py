"""Who lives here, and who is a child."""

from max3.actors.manager import Manager
from max3.actors.reports import Member
from max3.config.errors import MaxError
from max3.events.envelope import Draft, Event, new_id
from max3.events.household import GUEST, HOUSEHOLD, MemberJoined, MemberMarked
from max3.events.privacy import Erased


class Roster:
    folds = (MemberJoined, MemberMarked)

    def __init__(self, manager: Manager) -> None:
        self._manager = manager
        self.ids: dict[str, str] = {}  # by name
        self.children: set[str] = set()
        self._joinings: dict[str, tuple[str, str]] = {}  # name and member, by the event's ID

    @property
    def names(self) -> dict[str, str]:
        return {member: name for name, member in self.ids.copy().items()}

    def members(self) -> list[Member]:
        joined = {name for name, _ in self._joinings.values()}
        return [Member(name=name, child=self.ids[name] in self.children, id=self.ids[name]) for name in sorted(joined)]

    def named(self, audiences: tuple[str, ...]) -> tuple[str, ...]:
        """Without anyone who has since been removed."""
        names = {**self.names, HOUSEHOLD: HOUSEHOLD}
        return tuple(sorted(names[audience] for audience in audiences if audience in names))

    def id_of(self, name: str) -> str | None:
        return self.ids.get(name)

    def require(self, name: str) -> str:
        if name not in self.ids:
            raise MaxError(f"There is no member called {name!r}. `max3 members` lists them.")
        return self.ids[name]

    def admit(self, name: str) -> str:
        """A new name makes a new member. The caller holds that name's lock."""
        if name == GUEST:
            return GUEST
        if name not in self.ids and self._manager.setup.home.read_only:
            self.ids[name] = new_id()
        if name not in self.ids:
            member = new_id()
            self._manager.append([Draft(MemberJoined(name=name), new_id(), owner=member, once=member)])
            self._manager.catch_up()
        return self.ids[name]

    def fold(self, event: Event) -> None:
        payload, member = event.payload, event.owner or ""
        if isinstance(payload, MemberJoined):
            self._joinings[event.id] = payload.name, member
            self.ids.setdefault(payload.name, member)  # if two attempts were logged, the first counts
        elif isinstance(payload, MemberMarked):
            (self.children.add if payload.child else self.children.discard)(member)
        elif isinstance(payload, Erased):
            for name, _ in map(self._joinings.pop, self._joinings.keys() & payload.ids):
                self.children.discard(self.ids.pop(name, ""))
                if others := [other for same, other in self._joinings.values() if same == name]:
                    self.ids[name] = others[0]
