"""A router alone, and what its tests ask of it."""

import threading

from max3.actors.router.calls import Call, Message
from max3.events.envelope import Draft, new_id
from max3.events.llm import Audit
from tests.household import Household

ANA, BEN = new_id(), new_id()
SHAPE = {
    "type": "object",
    "properties": {"colour": {"enum": ["red", "blue"]}, "count": {"type": "number"}},
    "required": ["colour"],
    "additionalProperties": False,
}
RED, BLUE = {"colour": "red"}, {"colour": "blue"}


class Routed(Household):
    """Only the router and the writer are ever made."""

    def start(self):
        self.call = lambda *_: None
        super().start()
        del self.call

    def complete(self, text="my zebra is red", **fields):
        messages = (Message(role="user", content=text),)
        fields = {"use": "chat", "shape": SHAPE, "most_tokens": 30, "correlation_id": new_id(), "owner": ANA, **fields}
        return self.call("router", "complete", Call(messages=messages, **fields))

    def log(self, payload, owner):
        return self.call("writer", "append", [Draft(payload, new_id(), owner=owner)])[0].id

    def audits(self):
        return self.logged(Audit)

    def outcomes(self):
        return [event.payload.outcome for event in self.audits()]


def cloud_at(server, provider="openai", **more):
    return {"enabled": True, "model": f"{provider}/big", "url": server.url, **more}


def hold(server, stack):
    """Make it keep its next reply back. The events are for when the request has come, and to let the reply go."""
    came, go = threading.Event(), threading.Event()
    stack.callback(go.set)

    def reply(_):
        if not came.is_set():
            came.set()
            go.wait()
        return RED

    server.reply = reply
    return came, go
