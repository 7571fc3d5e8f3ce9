"""The audit of calls to language models. It holds no word of a prompt or a reply."""

from typing import Literal

from max3.events.registry import Payload, Record, event

Result = Literal[
    "answered",
    "invalid",  # the reply did not fit its schema
    "timeout",
    "unreachable",
    "refused",  # the server did not take the key, the model's name or the request
    "failed",
    "resting",  # not sent, since every server has failed lately
    "loading",  # not sent, since LiteLLM was still being imported
    "withheld",  # not sent, since no model that is set may have it
    "yielded",  # a background call made way for a turn
    "erased",  # what it quoted was forgotten meanwhile
]


class Attempt(Record):
    outcome: Result
    tier: Literal["local", "cloud"] | None = None  # None if no server was tried
    model: str | None = None


class Audit(Payload, Attempt):
    use: str
    latency_ms: int
    cached: bool = False
    prompt_characters: int | None = None  # a guest's are not kept
    reply_characters: int | None = None
    earlier: tuple[Attempt, ...] = ()  # what it fell back from

    def story(self) -> str:
        tries = [
            f"{each.tier or 'no'} model{f' {each.model}' if each.model else ''}: {each.outcome}"
            for each in (*self.earlier, self)
        ]
        return f"{self.use}: {', then '.join(tries)}{' from the cache' if self.cached else ''}, {self.latency_ms} ms"


@event("llm.call.made", personal=True)
class ModelCalled(Audit):
    """With a member's words, so only they may see it."""


@event("llm.anonymous_call.made")
class ModelCalledAnonymously(Audit):
    """With nobody's words, a guest's, or ones that have been erased."""
