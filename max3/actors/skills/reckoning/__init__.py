"""What MAX works out for itself: the time, dates, sums, units and spelling. It keeps nothing, so guests may ask too."""

from max3.actors.skills.reckoning import clock, equations, spelling, sums, units
from max3.actors.skills.reckoning.gleaning import rewordings
from max3.actors.turn import Turn
from max3.events.conversation import Answer
from max3.language.acts import act_of
from max3.language.templates import Said

LONGEST_TEXT = 300  # characters: no sum that anyone says or types is longer


def reckon(turn: Turn) -> Answer | None:
    if len(turn.text) > LONGEST_TEXT:
        return None
    said, spoken = Said.of(turn.text), sums.spoken(turn.text)
    if answer := _answer(turn, said, spoken):
        return answer
    if answer := _checked(turn, said):
        return answer
    for text in rewordings(turn, said, spoken):
        if act_of(turn.text).name not in ("question", "order", "unclear"):
            break
        if answer := _answer(turn._replace(text=text, topic=None), Said.of(text), sums.spoken(text)):
            return answer
    return None


def _checked(turn: Turn, said: Said) -> Answer | None:
    """A yes/no question about numbers. The same words as a statement are someone telling MAX something."""
    for start, end in said.cores()[:1]:
        claim = turn.text[said.spans[start][0] : said.spans[end - 1][1]] if start else turn.text
        if said.words[start] in ("is", "are", "does", "do") or turn.text.rstrip().endswith("?"):
            return equations.verdict(turn, claim)
    return None


def _answer(turn: Turn, said: Said, spoken: Said) -> Answer | None:
    worded = spelling.answer(turn, said) or clock.answer(turn, said)
    return worded or units.answer(turn, spoken) or sums.answer(turn, spoken)
