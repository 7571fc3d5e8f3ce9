"""What stays on MAX's mind. A thread or an episode goes by the ID of the statement that it comes from."""

from datetime import datetime

from max3.events.registry import Payload, event


@event("attention.thread.raised", personal=True, clear=True)
class ThreadRaised(Payload):
    """It outlasts its thread, so that forgetting one doesn't make MAX bring up a second that day."""

    statement: str
    at: datetime

    def story(self) -> str:
        return "brought up an open thread"


@event("attention.thread.closed", personal=True, clear=True)
class ThreadClosed(Payload):
    statements: tuple[str, ...]  # each time that it was told
    at: datetime

    def story(self) -> str:
        return "closed a thread"


@event("attention.episode.kept", personal=True)
class EpisodeKept(Payload):
    statement: str

    def story(self) -> str:
        return "kept a moment as a lasting episode"


@event("attention.sleep.finished", personal=True, clear=True)
class Slept(Payload):
    at: datetime
    through: int  # the position of the owner's last statement that it went over

    def story(self) -> str:
        return "slept on what was said"
