"""Send a call to the first model that may have it and answers in time, and log that it was made."""

import json
import threading
import time
from collections import defaultdict
from typing import TYPE_CHECKING

from max3.actors.manager import Manager, Runtime, Setup, concurrent
from max3.actors.router.breaker import Breaker
from max3.actors.router.cache import Replies
from max3.actors.router.calls import Call, Completion, has_cloud, has_model
from max3.actors.router.policy import Quoted, may_receive
from max3.actors.router.report import LlmStatus
from max3.actors.router.routes import Route, routes_for
from max3.events.envelope import Draft, Event, new_id
from max3.events.household import GUEST
from max3.events.llm import Attempt, ModelCalled, ModelCalledAnonymously
from max3.events.privacy import Erased, Unshared

if TYPE_CHECKING:
    from max3.actors.router.flight import Flight

FIRST_SHARE = 2 / 3  # of the time that is left, when there is another model to fall back on
FAIR_SHARE = 1 / 2  # of the time limit. A server that had this much and did not answer is slow


class Router(Manager):
    name = "router"
    folds_recent = (Erased, Unshared)  # it holds nothing from before its start

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        self._lock = threading.Lock()
        self._replies, self._flights = Replies(), set["Flight"]()
        self._breakers = defaultdict[Route, Breaker](Breaker)
        self._is_loading = False

    def tick(self) -> None:
        """A server may be started at any time, and the first turn after that should not wait for an import."""
        if not self._is_loading and (has_model(self.setup.home, self.setup.settings) or has_cloud(self.setup.settings)):
            from max3.actors.router import adapter

            self._is_loading = bool(adapter.load())

    def fold(self, event: Event) -> None:
        gone = event.payload
        assert isinstance(gone, Erased | Unshared)
        is_asked = isinstance(gone, Unshared) or gone.asked  # or else old turns have expired
        with self._lock:
            self._replies.clear()  # everyone's, since what is shared or on a list is in others' prompts
            for flight in self._flights:
                flight.may_be_cached = False
                if (is_asked and flight.call.owner == event.owner) or not set(flight.call.rests_on).isdisjoint(
                    gone.ids
                ):
                    flight.stop("erased")

    @concurrent
    def complete(self, call: Call) -> Completion | None:
        """None if no model gave a reply of the right shape in time. A replayed home makes no calls."""
        from max3.actors.router.flight import Flight

        if self.setup.home.read_only:
            return None
        llm = self.setup.settings.llm
        flight = Flight(call, llm.background_timeout_s if call.is_background else llm.timeout_s)
        self._take_off(flight)
        try:
            attempts, completion, sent_to = self._try_routes(flight)
            self.catch_up()
            with self._lock:
                if flight.stopped == "erased":
                    attempts[-1], completion = attempts[-1].model_copy(update={"outcome": "erased"}), None
                elif completion and sent_to and flight.may_be_cached:
                    self._replies.put(sent_to, call, completion)
        finally:
            with self._lock:
                self._flights.remove(flight)
        self.append([_audit(flight, attempts, completion, is_cached=bool(completion and not sent_to))])
        return completion

    @concurrent
    def status(self) -> LlmStatus:
        from max3.actors.router import adapter
        from max3.actors.router.survey import survey

        with self._lock:
            rests = {route: breaker.rests_for_s for route, breaker in self._breakers.items()}
        found = adapter.run(survey(self.setup.home, self.setup.settings, rests)).result()
        return found.model_copy(update={"is_loading": bool(found.servers) and not adapter.load().done()})

    def _take_off(self, flight: "Flight") -> None:
        """A small server works on one request at a time, so background calls give way to any turn's."""
        with self._lock:
            self._flights.add(flight)
            background = [each for each in self._flights if each.call.is_background]
            if len(background) < len(self._flights):
                for each in background:
                    each.stop("yielded")

    def _try_routes(self, flight: "Flight") -> tuple[list[Attempt], Completion | None, Route | None]:
        """The route is the one that answered, unless the cache did."""
        call, quoted = flight.call, Quoted(flight.call, self.log)
        routes = routes_for(call, self.setup.home, self.setup.settings)
        allowed = [route for route in routes if may_receive(route, call, quoted)]
        with self._lock:
            routes = [route for route in allowed if not self._breakers[route].rests_for_s]
        attempts: list[Attempt] = []
        for route in routes:
            with self._lock:
                completion = self._replies.get(route, call)
            if completion:
                return (
                    [*attempts, Attempt(outcome="answered", tier=route.tier, model=completion.model)],
                    completion,
                    None,
                )
            if flight.stopped or flight.left_s <= 0:
                return attempts or [Attempt(outcome=flight.stopped or "timeout")], None, None
            attempt, completion = self._try(flight, route, 1 if route is routes[-1] else FIRST_SHARE)
            attempts.append(attempt)
            if completion:
                return attempts, completion, route
        return attempts or [Attempt(outcome="resting" if allowed else "withheld")], None, None

    def _try(self, flight: "Flight", route: Route, share: float) -> tuple[Attempt, Completion | None]:
        obstacle = flight.await_adapter(route)
        seconds = flight.left_s * share
        if obstacle:
            attempt, completion = Attempt(outcome=obstacle, tier=route.tier, model=route.model), None
        else:
            attempt, completion = flight.attempt(route, seconds)
        with self._lock:
            self._breakers[route].note(attempt.outcome, had_time=seconds >= flight.limit_s * FAIR_SHARE)
        return attempt, completion

    def close(self) -> None:
        with self._lock:
            for flight in self._flights:
                flight.stop("yielded")


def _audit(flight: "Flight", attempts: list[Attempt], completion: Completion | None, is_cached: bool) -> Draft:
    call, latency_ms = flight.call, round(1000 * (time.monotonic() - flight.began))
    fields = dict(attempts[-1], use=call.use, latency_ms=latency_ms, cached=is_cached, earlier=attempts[:-1])
    if call.owner == GUEST or flight.stopped == "erased":  # it must leave no trace of whose it was
        return Draft(ModelCalledAnonymously(**fields), new_id())
    fields["prompt_characters"] = sum(len(message.content) for message in call.messages)
    fields["reply_characters"] = len(json.dumps(completion.data, ensure_ascii=False)) if completion else 0
    if call.owner is None:
        return Draft(ModelCalledAnonymously(**fields), call.correlation_id)
    return Draft(ModelCalled(**fields), call.correlation_id, owner=call.owner, derived_from=call.rests_on)
