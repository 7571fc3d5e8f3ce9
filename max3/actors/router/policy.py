"""What may leave this machine."""

from functools import cached_property

import pyarrow as pa
import pyarrow.compute as pc

from max3.actors.router.calls import Call
from max3.actors.router.routes import Route
from max3.events.household import GUEST, MemberMarked
from max3.storage.log.reader import LogReader


class Quoted:
    """Whose events a call quotes. The log is read only for a call that could otherwise leave."""

    def __init__(self, call: Call, log: LogReader) -> None:
        self._call, self._log = call, log

    @cached_property
    def others(self) -> set[str]:
        """Besides its owner's, as when a memory was shared or a list is the household's."""
        ids, owners = pa.array(self._call.rests_on, pa.string()), set()
        for table in self._log.stored() if self._call.rests_on else ():
            owners.update(table["owner"].filter(pc.is_in(table["id"], ids)).to_pylist())
        return owners - {None, self._call.owner}

    @cached_property
    def has_child(self) -> bool:
        marks = self._log.events(types=[MemberMarked]) if self.others else ()
        is_child = {mark.owner: mark.payload.child for mark in marks if isinstance(mark.payload, MemberMarked)}
        return any(map(is_child.get, self.others))


def may_receive(route: Route, call: Call, quoted: Quoted) -> bool:
    if route.is_here:
        return True
    if call.is_child or call.owner == GUEST:
        return False
    if route.tier == "local":  # another machine of the household's
        return not quoted.has_child
    is_asked_for = call.asked_for_cloud and not call.is_background
    return (call.owner is None or is_asked_for) and not quoted.others
