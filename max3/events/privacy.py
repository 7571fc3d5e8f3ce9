"""Erasing and sharing. These hold only IDs, in the clear, so that they outlast what they are about."""

from max3.events.registry import Payload, event


@event("privacy.events.erased", personal=True, clear=True)
class Erased(Payload):
    """A tombstone. The keys of these events are destroyed, and every manager lets go of what it made of them."""

    ids: tuple[str, ...]
    asked: bool = False  # someone asked to forget or unshare, so the owner's next turn has nothing to follow up

    def story(self) -> str:
        return f"erased events: {len(self.ids):,}"


@event("privacy.memory.shared", personal=True, clear=True)
class Shared(Payload):
    ids: tuple[str, ...]
    audience: str  # a member's ID, or HOUSEHOLD

    def story(self) -> str:
        return f"shared memories: {len(self.ids):,}"


@event("privacy.memory.unshared", personal=True, clear=True)
class Unshared(Payload):
    ids: tuple[str, ...]
    audience: str | None = None  # None for everyone

    def story(self) -> str:
        return f"stopped sharing memories: {len(self.ids):,}"
