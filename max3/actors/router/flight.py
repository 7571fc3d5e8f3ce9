"""One call on its way, which a turn or an erasure may cut short from another thread."""

import time
from collections.abc import Coroutine
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from typing import Any, TypeVar

from max3.actors.router import adapter
from max3.actors.router.calls import Call, Completion
from max3.actors.router.routes import Route
from max3.actors.router.wire import CallError, chat_models, outcome_of
from max3.actors.runtime.upkeep.watching.work import waiting
from max3.events.llm import Attempt, Result

T = TypeVar("T")


class Flight:
    def __init__(self, call: Call, limit_s: float) -> None:
        self.call, self.limit_s, self.began = call, limit_s, time.monotonic()
        self.deadline = self.began + (limit_s if call.within_s is None else min(limit_s, call.within_s))
        self.may_be_cached = True
        self.stopped: Result | None = None
        self._stopping: Future[None] = Future()

    @property
    def left_s(self) -> float:
        return self.deadline - time.monotonic()

    def stop(self, why: Result) -> None:
        """The caller holds the router's lock."""
        if self.stopped != "erased":
            self.stopped = why
        if not self._stopping.done():
            self._stopping.set_result(None)

    def await_adapter(self, route: Route) -> Result | None:
        """Why the route can't be tried, if it can't. Nobody waits for LiteLLM only to find the server down."""
        if route.tier == "local" and not adapter.load().done():
            try:
                self._run(chat_models(route), self.deadline)
            except CallError as error:
                if error.outcome == "unreachable":
                    return error.outcome
        with suppress(CallError):
            self._wait(adapter.load(), self.deadline)
            return None
        return self.stopped or ("failed" if adapter.load().done() else "loading")

    def attempt(self, route: Route, seconds: float) -> tuple[Attempt, Completion | None]:
        until, model = time.monotonic() + seconds, route.model
        try:
            if not (model := model or next(iter(self._run(chat_models(route), until)), None)):
                raise CallError("refused")
            data = self._run(adapter.ask(route, model, self.call), until)
        except CallError as error:
            return Attempt(outcome=error.outcome, tier=route.tier, model=model), None
        completion = Completion(data=data, model=model, tier=route.tier)
        return Attempt(outcome="answered", tier=route.tier, model=model), completion

    def _run(self, work: Coroutine[Any, Any, T], until: float) -> T:
        future = adapter.run(work)
        try:
            return self._wait(future, until)
        finally:
            future.cancel()

    def _wait(self, future: Future[T], until: float) -> T:
        either: list[Future[Any]] = [future, self._stopping]
        with waiting(until - time.monotonic()):
            wait(either, max(0, until - time.monotonic()), FIRST_COMPLETED)
        if self.stopped or not future.done():
            raise CallError(self.stopped or "timeout")
        if error := future.exception():
            raise CallError(outcome_of(error))
        return future.result()
