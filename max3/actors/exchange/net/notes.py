"""What is recorded about a net and its guesses. The client imports this, so it stays light."""

from typing import Literal

from max3.events.conversation import Citation
from max3.events.learning import Value
from max3.events.registry import Record


class Reason(Record):
    kind: Literal["path", "precedent"]
    text: str
    facts: tuple[tuple[str, str, str], ...]  # by name
    sources: tuple[Citation, ...]


class Notes(Record):
    """Kept beside a net's weights."""

    seed: int
    changes: dict[str, Value]
    facts: int
    symbols: int
    first_facts: int  # when it was last trained from scratch, which is when its settings were chosen
    settings: dict[str, object]
    measures: list[str]  # the relations that were left out, since their values are numbers
    citations: dict[int, Citation]  # by log position
