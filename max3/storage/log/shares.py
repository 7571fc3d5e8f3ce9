"""A lost event may have been an unshare, so no share outlives a loss that came after it."""

from collections import defaultdict

import pyarrow as pa

from max3.events.envelope import Draft, new_id
from max3.events.privacy import Shared, Unshared
from max3.events.system import EventLost
from max3.storage.log.tombstones import clear_payloads

BEARING_ON_SHARES = (Shared, Unshared, EventLost)


def withdrawals(events: pa.Table, lost_at_end: bool) -> list[Draft]:
    """The unshares that these events, of the types above, still call for."""
    in_doubt: dict[tuple[str, str], dict[str, bool]] = defaultdict(dict)  # (owner, ID) -> audience -> whether it is
    fresh: set[tuple[str, str]] = set()  # shared since the last loss
    history = zip(events["owner"].to_pylist(), clear_payloads(events), strict=True)
    for owner, payload in [*history, *[("", EventLost())] * lost_at_end]:
        if isinstance(payload, Shared):
            for shared in payload.ids:
                in_doubt[owner, shared][payload.audience] = False
                fresh.add((owner, shared))
        elif isinstance(payload, Unshared):
            for shared in payload.ids:
                audiences = in_doubt[owner, shared]
                for audience in [payload.audience] if payload.audience else list(audiences):
                    audiences.pop(audience, None)
        elif isinstance(payload, EventLost) and not payload.was_encrypted:
            in_doubt.update({key: dict.fromkeys(in_doubt[key], True) for key in fresh})
            fresh.clear()
    ids: dict[tuple[str, str], list[str]] = defaultdict(list)
    for (owner, shared), audiences in in_doubt.items():
        for audience in filter(audiences.get, audiences):
            ids[owner, audience].append(shared)
    return [
        Draft(Unshared(ids=tuple(shared), audience=audience), new_id(), owner=owner)
        for (owner, audience), shared in ids.items()
    ]
