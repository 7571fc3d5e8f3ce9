"""The messages that members have left for each other."""

from datetime import datetime
from typing import NamedTuple

from max3.events.agenda import MessageDelivered, MessageLeft, MessageWithdrawn
from max3.events.conversation import Citation
from max3.events.envelope import Event
from max3.events.privacy import Erased


class Message(NamedTuple):
    id: str
    owner: str
    left: MessageLeft
    logged: datetime
    turn: str
    heard_by: frozenset[str] = frozenset()
    is_withdrawn: bool = False

    @property
    def citation(self) -> Citation:
        return Citation(source=self.left.sender, retrieved_at=self.logged, event_id=self.id)

    def is_for(self, member: str) -> bool:
        return not self.is_withdrawn and member != self.owner and (self.left.everyone or member in self.left.to)


class Mailbox:
    folds = (MessageLeft, MessageDelivered, MessageWithdrawn, Erased)

    def __init__(self) -> None:
        self.messages: dict[str, Message] = {}
        self.waiting: dict[str, Message] = {}  # those that someone has yet to hear

    def fold(self, event: Event) -> None:
        payload, owner = event.payload, event.owner or ""
        if isinstance(payload, Erased):
            for erased in self.messages.keys() & payload.ids:
                del self.messages[erased]
                self.waiting.pop(erased, None)
        elif isinstance(payload, MessageLeft):
            self._keep(Message(event.id, owner, payload, event.time, event.correlation_id))
        elif isinstance(payload, MessageDelivered) and (message := self.messages.get(payload.id)):
            self._keep(message._replace(heard_by=message.heard_by | {owner}))
        elif isinstance(payload, MessageWithdrawn) and (message := self.messages.get(payload.id)):
            self._keep(message._replace(is_withdrawn=True))

    def _keep(self, message: Message) -> None:
        self.messages[message.id] = self.waiting[message.id] = message
        if message.is_withdrawn or message.heard_by.issuperset(message.left.to):
            del self.waiting[message.id]
