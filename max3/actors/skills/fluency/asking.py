"""One step of a model: a prompt from `prompts.toml`, and a reply of a known shape."""

import json
import time
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import ValidationError

from max3.actors.manager import Manager, peer
from max3.actors.router.calls import CAPS, Call, Message, has_model
from max3.actors.router.manager import Router
from max3.actors.runtime.upkeep.watching.work import unless_down
from max3.actors.turn import Turn
from max3.config.errors import MaxError
from max3.config.settings import Use
from max3.events.envelope import Draft
from max3.events.fluency import Objection, OutputRefused
from max3.events.registry import Record
from max3.language import load

R = TypeVar("R", bound=Record)
PROMPTS = load("prompts")


class Given(NamedTuple, Generic[R]):
    reply: R
    model: str
    cap: float


def _as_data(fields: dict[str, Any]) -> str:
    """A server would take "<|im_end|>" in someone's words for the end of their message."""
    return json.dumps(fields, ensure_ascii=False).replace("<", "\\u003c").replace("[INST]", "\\u005bINST]")


def _messages(use: str, fields: dict[str, Any]) -> tuple[Message, ...]:
    messages = [Message(role="system", content=f"{PROMPTS[use]['task']} {PROMPTS['data']}")]
    for given, wanted in PROMPTS[use]["examples"]:
        messages += [Message(role="user", content=_as_data(given)), Message(role="assistant", content=_as_data(wanted))]
    return (*messages, Message(role="user", content=_as_data(fields)))


@dataclass
class Asking:
    """The model steps of one turn. They share one time limit, so a slow server delays a turn only once."""

    manager: Manager
    turn: Turn
    is_background: bool = False
    refusals: list[Draft] = field(default_factory=list)
    _spent_s: float = 0.0

    def may(self, use: Use) -> bool:
        home, settings = self.manager.setup.home, self.manager.setup.settings
        return use in settings.llm.uses and not home.read_only and has_model(home, settings)

    def ask(
        self, use: str, shape: type[R], fields: dict[str, Any], rests_on: tuple[str, ...] = (), cloud: bool = False
    ) -> Given[R] | None:
        turn, began = self.turn, time.monotonic()
        left_s = self.manager.setup.settings.llm.timeout_s - self._spent_s  # the observer may have lowered it
        call = Call(
            use=use,
            messages=_messages(use, fields),
            shape=shape.model_json_schema(),
            most_tokens=PROMPTS[use]["most_tokens"],
            correlation_id=turn.id,
            owner=turn.member,
            is_child=turn.is_child,
            rests_on=(*filter(None, [turn.heard]), *rests_on),
            asked_for_cloud=cloud,
            is_judge=use == "judge",
            is_background=self.is_background,
            within_s=left_s if self._spent_s or not self.is_background else None,
        )
        try:
            with unless_down(Router.name):
                done = peer(self.manager.runtime, Router).complete(call)
            return Given(shape.model_validate(done.data), done.model, CAPS[done.tier]) if done else None
        except (MaxError, ValidationError):  # the router's own failure is in the process log, and the turn goes on
            return None
        finally:
            self._spent_s += time.monotonic() - began

    def passes(self, use: str, objection: Objection | None) -> bool:
        if objection and not self.turn.is_guest:
            turn, refused = self.turn, OutputRefused(use=use, objection=objection)
            self.refusals.append(Draft(refused, turn.id, turn.heard or None, turn.member))
        return objection is None
