"""The speak role: Piper's work on the phrases of a reply that may leave this machine."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial

import pyarrow as pa
import pyarrow.compute as pc

from max3.actors.reports import Member
from max3.actors.runtime.roles.away import HUNG_S, Away, AwayError
from max3.actors.runtime.roles.report import Voicing
from max3.config.extras import require_extra
from max3.config.home import Home
from max3.config.settings import Models, Settings
from max3.events.voice import Tuning
from max3.storage.log.reader import LogReader

PHRASE_S = 2  # someone is waiting to hear it, and home takes a fraction of this


class Speaker:
    """On the node."""

    def __init__(self, piper: str) -> None:
        require_extra("voice")
        from max3.perception.synthesis import Synthesizer

        self._synthesizer = Synthesizer(Settings.model_construct(models=Models(piper=piper)))

    def warm_up(self) -> None:
        self._synthesizer.voiced("Hello.", Tuning())

    def voiced(self, text: str, tuning: Tuning) -> tuple[int, bytes]:
        return self._synthesizer.rate, self._synthesizer.voiced(text, tuning).astype("<f4").tobytes()


@cache
def _away(home: Home, piper: str) -> Away:
    return Away(home, "speak", partial(Speaker, piper))


def warm_up(home: Home, settings: Settings) -> None:
    """When a node gets the role, so that no reply waits for Piper to load. Meanwhile phrases are made at home."""
    with suppress(AwayError):  # the status has it
        _away(home, settings.models.piper).call("warm_up", within_s=HUNG_S)


@lru_cache(8)  # each phrase of a reply asks
def _owners(home: Home, cited: tuple[str, ...]) -> set[str | None]:
    ids = pa.array(cited, pa.string())
    found = (table["owner"].filter(pc.is_in(table["id"], ids)) for table in LogReader(home).stored())
    return {owner for owners in found for owner in owners.to_pylist()}


def may_leave(home: Home, request: Voicing, members: Sequence[Member]) -> bool:
    """Only an adult's reply. With a child in the house, what others gave stays too: a list doesn't say who wrote it."""
    asker = next((member for member in members if member.name == request.user), None)
    if asker is None or asker.child:
        return False
    may_quote_a_child = request.cited and any(member.child for member in members)
    return not may_quote_a_child or _owners(home, request.cited) <= {None, asker.id}


def voiced(home: Home, settings: Settings, request: Voicing, members: Sequence[Member]) -> tuple[int, bytes] | None:
    """The rate and the samples, or None if the phrase is for home to say."""
    if not may_leave(home, request, members):
        return None
    try:
        found: tuple[int, bytes] = _away(home, settings.models.piper).call(
            "voiced", request.text, request.tuning, within_s=PHRASE_S
        )
    except AwayError:
        return None
    return found
