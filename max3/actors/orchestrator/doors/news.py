"""What MAX has to say outside a turn: what has fallen due or arrived, and what it wonders about."""

from datetime import UTC, datetime

from max3.actors.agenda.manager import Agenda
from max3.actors.curiosity.report import Gaps
from max3.actors.manager import Manager, concurrent, peer
from max3.actors.orchestrator.admission.usher import Usher
from max3.actors.orchestrator.conversation.dialogue import Dialogue
from max3.actors.reports import Announcement
from max3.actors.requests import Wonder


class News:
    def __init__(self, manager: Manager, usher: Usher, dialogue: Dialogue) -> None:
        self._home, self._agenda = manager.setup.home, peer(manager.runtime, Agenda)
        self._roster, self._gate = usher.roster, usher.gate
        self._follow_ups, self._proposals = dialogue.lookups.follow_ups, dialogue.proposals
        self._wonders = dialogue.wonders

    @concurrent
    def collect(self, name: str) -> list[str]:
        """For a chat to show, each once."""
        member = self._roster.id_of(name)
        proposed = self._proposals.collect(name)  # a chat may be open before its member's first turn
        if not member or self._home.read_only:
            return proposed
        with self._gate.together():
            return [*self._agenda.collect(member), *self._follow_ups.collect(member), *proposed]

    @concurrent
    def announce(self) -> list[Announcement]:
        """For the voice loop to say."""
        with self._gate.together():
            due = self._agenda.announce(self._roster.names)
        return [*due, *self._follow_ups.announcements(self._roster.names)]

    @concurrent
    def gaps(self, request: Wonder) -> Gaps:
        with self._gate.together():
            member, names = self._roster.id_of(request.user), self._roster.names
            return self._wonders.gaps(member, names, datetime.now(UTC), request.count, request.conjectures)
