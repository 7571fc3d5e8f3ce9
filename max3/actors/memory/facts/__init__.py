"""What members say about their own lives.

The `ledger` holds every `fact`, and a `view` is what one member may read of it. The `keeper` hands a turn and its
speaker's view to `telling`, `answering` or `requests`, which find facts by `matching` and say them by `wording`.
"""

from max3.actors.memory.facts.answering.bridging import Bridge
from max3.actors.memory.facts.keeper import Found, Keeper
from max3.actors.memory.facts.requests.reviewing import TODAY
from max3.actors.memory.facts.wording import HEARD, with_context

__all__ = ["HEARD", "TODAY", "Bridge", "Found", "Keeper", "with_context"]
