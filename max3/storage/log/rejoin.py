"""A member's ID is tied to their name by one event. Losing it must not orphan everything else that they said."""

import pyarrow.compute as pc

from max3.config.home import Home
from max3.events.conversation import UtteranceHeard
from max3.events.envelope import Draft, new_id
from max3.events.household import GUEST, MemberJoined
from max3.storage.log.reader import LogReader, of_types


def rejoinings(home: Home) -> list[Draft]:
    """A new `MemberJoined` for each member who has lost theirs, named from a turn of theirs that survives."""
    log, drafts = LogReader(home), []
    named = {event.owner for event in log.events(types=[MemberJoined])} | {GUEST}
    for table in log.tables():
        heard = of_types(table, [UtteranceHeard])
        for owner in set(heard["owner"].unique().to_pylist()) - named:
            (turn,) = log.decode(heard.filter(pc.field("owner") == owner).slice(0, 1))
            if isinstance(turn.payload, UtteranceHeard):
                drafts.append(Draft(MemberJoined(name=turn.payload.speaker), new_id(), owner=owner))
                named.add(owner)
    return drafts
