"""What is asked of the emotion manager, and what it says."""

from typing import Literal, NamedTuple

from max3.actors.requests import Member, Request, RequestId, Speaker, Text
from max3.events.registry import Record

Manner = Literal["usual", "heated", "subdued"]  # of a voice, beside its own usual


class Feel(Request):
    text: Text
    user: Speaker


class Feelings(Request):
    requests: tuple[Feel, ...]


class Correct(Request):
    text: Text
    feeling: Text
    user: Member
    correlation_id: RequestId


class Reading(Record):
    label: str  # one of Ekman's six, or neutral
    valence: float  # from -1 to 1
    arousal: float  # from 0 to 1, as are the numbers below
    intensity: float
    confidence: float  # that the label is right
    shade: str  # the likeliest finer feeling under that label
    plutchik: dict[str, float]
    corrected: bool  # the person's own corrections changed the shade
    basis: Literal["meaning", "words"]  # words alone, without the default embedding model


class Impression(NamedTuple):
    """Of one turn."""

    reading: Reading
    occasion: str  # loss, illness, setback, parting, worry, low, tired, frustration, good, mixed or plain
    sureness: float
    manner: Manner
