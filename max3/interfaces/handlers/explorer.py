"""The resident's answers to `Resident().explorer`. The world graph and a member's facts are joined here, by name."""

from typing import Any

from max3.actors.exchange.exploring.facets import world_facet
from max3.actors.exchange.exploring.report import Branch, Find, Moment, Neighbourhood, Node, Visit
from max3.actors.knowledge.manager import Knowledge
from max3.actors.manager import Runtime, peer
from max3.actors.memory.facts.exploring import MEMBER, TOLD
from max3.actors.memory.manager import Memory
from max3.actors.orchestrator.manager import Orchestrator
from max3.actors.requests import Personal
from max3.config.errors import MaxError
from max3.config.settings import Settings
from max3.interfaces.protocol import unknown

MOST_MOMENTS = 200  # stops on a slider


def answer(op: str, fields: dict[str, Any], settings: Settings, runtime: Runtime) -> object:
    match op:
        case "explorer.beginnings":
            return Explorer(runtime, Personal.parse(fields).user).beginnings()
        case "explorer.find":
            asked = Find.parse(fields)
            return Explorer(runtime, asked.user).find(asked.text)
        case "explorer.visit":
            visit = Visit.parse(fields)
            return Explorer(runtime, visit.user).visit(visit)
    raise unknown(op)


class Explorer:
    def __init__(self, runtime: Runtime, user: str) -> None:
        self._knowledge, self._memory = peer(runtime, Knowledge), peer(runtime, Memory)
        self._names = {member.id: member.name for member in peer(runtime, Orchestrator).roster.members()}
        self._user, self._member = user, next((each for each, name in self._names.items() if name == user), None)

    def beginnings(self) -> list[Node]:
        found = self._knowledge.beginnings()
        if self._member:
            oneself = Node(id=MEMBER + self._member, name=self._user.title(), category="member", scope="own")
            found.insert(1, oneself)
        return found

    def find(self, text: str) -> list[Node]:
        told, names = self._memory.find_told(self._member, self._names, text) if self._member else ([], {})
        same = self._knowledge.identify(names) if names else {}
        found = [*(same.get(node.id, node) for node in told), *self._knowledge.find(text)]
        return list({node.id: node for node in found}.values())

    def visit(self, visit: Visit) -> Neighbourhood:
        world, keys = (None, []) if visit.id.startswith((MEMBER, TOLD)) else self._knowledge.visit(visit)
        told = self._memory.visit_told(self._member, self._names, visit, keys) if self._member else None
        if not told:
            if not world:  # the same words whether it never was, is forgotten or is another's
                raise MaxError("MAX knows no such thing, or no longer does. Search for it by name.")
            return world.model_copy(update={"moments": _thinned(world.moments)})
        same = self._knowledge.identify(told.names) if told.names else {}
        if not world and (twin := same.get(told.around.node.id)):
            return self.visit(visit.model_copy(update={"id": twin.id}))
        branches = (*(_joined(branch, same) for branch in told.around.branches), *(world.branches if world else ()))
        moments = _thinned((*told.around.moments, *(world.moments if world else ())))
        return Neighbourhood(node=(world or told.around).node, branches=branches, moments=moments)


def _joined(branch: Branch, same: dict[str, Node]) -> Branch:
    links = tuple(link.model_copy(update={"other": same.get(link.other.id, link.other)}) for link in branch.links)
    facet = world_facet("", links[0].other.category) if branch.facet == "what" else branch.facet
    return branch.model_copy(update={"links": links, "facet": facet})


def _thinned(moments: tuple[Moment, ...]) -> tuple[Moment, ...]:
    """Evenly, and never without the last."""
    ordered = sorted(moments, key=lambda moment: moment.time)
    return tuple(ordered[:: -(len(ordered) // MOST_MOMENTS + 1)][::-1])
