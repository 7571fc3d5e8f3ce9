"""What a manager is given for one turn, and what it gives back."""

from datetime import UTC, datetime, tzinfo
from typing import NamedTuple

from dateutil import tz

from max3.config.home import Home
from max3.events.conversation import Answer
from max3.events.emotion import Prosody
from max3.events.envelope import Draft
from max3.events.household import GUEST
from max3.events.registry import Payload


class Turn(NamedTuple):
    id: str  # the correlation ID
    heard: str  # the ID of the utterance's event
    member: str  # the speaker's ID, or GUEST
    text: str
    at: datetime
    zone: str | None
    is_pretend: bool  # the caller set `at`, so nothing made now falls due by the real clock
    names: dict[str, str]  # every member's, by ID
    last: Answer | None = None  # the speaker's previous reply, if it was recent
    topic: Answer | None = None  # the same, passing over small talk
    is_aloud: bool = False  # the text is a transcript, and others may hear the reply
    is_child: bool = False
    prosody: Prosody | None = None
    earlier: tuple[Answer, ...] = ()  # the replies that led up to `topic`, the latest first

    @property
    def is_guest(self) -> bool:
        return self.member == GUEST

    @property
    def tzinfo(self) -> tzinfo:
        return tz.gettz(self.zone) or UTC

    @property
    def now(self) -> datetime:
        """On the speaker's own clock."""
        return self.at.astimezone(self.tzinfo)

    def is_logged_in(self, home: Home) -> bool:
        """A guest's turn never is, nor one in a replayed home, and an outcome with drafts is then refused."""
        return not self.is_guest and not home.read_only

    def draft(self, payload: Payload, *derived_from: str, owner: str | None = None) -> Draft:
        """An event of this turn. It is erased along with any event that it is derived from."""
        return Draft(payload, self.id, self.heard, owner or self.member, derived_from)


class Forgetting(NamedTuple):
    """What the speaker wants gone. What is derived from it goes too, as do the words of the turns that it came from."""

    ids: tuple[str, ...] = ()
    traces: tuple[str, ...] = ()  # the speaker's utterances and replies go if they hold one of these
    secrets: tuple[str, ...] = ()  # any event of theirs goes if it holds one of these
    everything: bool = False  # the member and all that they own
    stays: bool = False  # except their membership, so that a child is still marked as one
    is_routine: bool = False  # an agent tidies its workspace, and its member's conversation goes on
    after: int = 0  # a position that all of it is known to follow, which spares reading the log up to there
    topics: tuple[str, ...] = ()  # a reply of theirs goes, and takes nothing along, if a later "it" could mean one


class Outcome(NamedTuple):
    """Managers decide, and the orchestrator writes. The drafts and the reply are one append, so a reply can't claim
    what the log lacks."""

    answer: Answer
    drafts: tuple[Draft, ...] = ()
    forget: Forgetting | None = None
