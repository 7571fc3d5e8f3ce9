"""What the router is asked, and what it gives back."""

from typing import Any, Literal

from max3.actors.router.served import ready_server
from max3.config.home import Home
from max3.config.settings import Settings
from max3.events.registry import Record

Tier = Literal["local", "cloud"]
CAPS: dict[Tier, float] = {"local": 0.9, "cloud": 0.85}  # the most confidence that a model's word can have


class Message(Record):
    role: Literal["system", "user", "assistant"]
    content: str


class Call(Record):
    use: str
    messages: tuple[Message, ...]
    shape: dict[str, Any]  # the JSON schema of the reply
    most_tokens: int
    correlation_id: str
    owner: str | None = None  # whose words it holds: a member's ID or GUEST. None if it holds nobody's
    is_child: bool = False
    rests_on: tuple[str, ...] = ()  # the events that it quotes
    asked_for_cloud: bool = False  # by its owner, in this very turn
    is_judge: bool = False
    is_background: bool = False  # nobody waits, so it may take longer
    within_s: float | None = None  # what is left of the turn's time


class Completion(Record):
    data: dict[str, Any]  # it fits the call's shape
    model: str
    tier: Tier


def has_model(home: Home, settings: Settings) -> bool:
    """Whether a local one is set or served. It is cheap, so that a turn without a model never calls the router."""
    return not home.read_only and bool(settings.llm.url or settings.llm.fallback_url or ready_server(home))


def has_cloud(settings: Settings) -> bool:
    return settings.cloud.enabled
