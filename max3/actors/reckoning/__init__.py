"""What MAX works out for itself: the time, dates, sums, units and spelling. It keeps nothing, so guests may ask too."""

from max3.actors.reckoning import clock, spelling, sums, units
from max3.actors.turn import Turn
from max3.events.conversation import Answer
from max3.language.templates import Said

LONGEST_TEXT = 300  # characters: no sum that anyone says or types is longer


def reckon(turn: Turn) -> Answer | None:
    if len(turn.text) > LONGEST_TEXT:
        return None
    said, spoken = Said.of(turn.text), sums.spoken(turn.text)
    return (
        spelling.answer(turn, said)
        or clock.answer(turn, said)
        or units.answer(turn, spoken)
        or sums.answer(turn, spoken)
    )
