"""What `max3 llm status` shows. No key is in it."""

from typing import Literal

from max3.events.registry import Record


class ServerStatus(Record):
    role: Literal["main", "fallback", "judge"]
    url: str
    model: str | None
    problem: str | None  # None if it answers, and has that model
    rests_for_s: float = 0  # after its failures


class Serving(Record):
    model: str
    state: Literal["starting", "ready", "restarting", "failed", "unsupervised"]
    pid: int | None  # the server's
    restarts: int
    problem: str | None  # the latest


class LlmStatus(Record):
    available: bool  # a local model answers, for any use but the judge's
    servers: tuple[ServerStatus, ...]
    serving: Serving | None  # by `max3 llm serve`
    cloud: str | None  # its model, if it is on
    cloud_problem: str | None
    is_loading: bool = False  # MAX is still importing LiteLLM, so a call would wait
