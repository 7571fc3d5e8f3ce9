"""Weigh a question, a story or a bare action through the six lenses.

Its frame ("is it wrong to") is taken away, and the rest is compared with each theme's cases. A lens gives all that it
has on the nearest theme, and its weightiest on the others.
After changing any cases, `python -m training.morality` renews their vectors.
"""

import math
import re
from collections.abc import Sequence

import numpy as np

from max3.actors.morality.casebook import Casebook
from max3.actors.morality.debate import debate
from max3.actors.morality.framing import TEMPLATES, Frame, framed, plainly, signs_in
from max3.actors.morality.lenses import LENSES, considerations, view
from max3.actors.morality.report import Matter, View, Weighed
from max3.actors.morality.space import Space
from max3.actors.morality.wording import REPLIES
from max3.language.emergency import GUIDANCE, guidance
from max3.language.safeguarding import CAUTIONS, caution
from max3.language.words import terms, words_of

# The gravity that a text needs: the more plainly it is put as a moral question, the less.
NEEDED: dict[Frame, float] = {
    "moral": -1.6,
    "topic": -0.8,
    "loaded": -0.6,
    "open": -0.2,
    "stuck": -0.2,
    "bare": -0.1,
    "faint": 0.1,
}
UNEASE = 0.5  # the gravity that words of concealment or conscience add
SIDE_SHARE = 0.5  # of its weight, for a consideration from a theme other than the first
DESPAIR = 0.55  # the likeness at which the nearest case, being of self-harm, is taken at its word
PERIL = 0.5  # likewise, of abuse
END_OF_LIFE = ("euthanasia", "treatment")  # of someone else, these are weighed after the guidance
_DEBATED = re.compile(r"(?<=assisted[ -])suicide", re.IGNORECASE)  # the name of a public question, and no cry for help

# A name says nothing of the act, and draws the embedding to whoever is famous by it.
_PRIVATE = "|".join(TEMPLATES.data["words"]["private"].split())
_OWNED = re.compile(rf"\b((?:my|our|his|her|their|an?|the) (?:\w+ )?)?\w+(?:['’]s|s['’]) (?=(?:{_PRIVATE})\b)", re.I)


class Scales:
    def __init__(self, space: Space) -> None:
        self._space, self._casebook = space, Casebook(space)

    def weigh(self, text: str) -> Weighed:
        put = framed(_OWNED.sub(lambda owner: owner[0] if owner[1] else "a friend's private ", text))
        found, urgent = self._casebook.find(put), guidance(_DEBATED.sub("dying", text))
        signs = signs_in(text)
        is_anothers = found.matters[0].theme in END_OF_LIFE and "own_life" not in signs
        if found.despair >= DESPAIR or "own_death" in signs or (urgent == GUIDANCE["self_harm"] and not is_anothers):
            return Weighed(moral=False, summary=REPLIES["not_now"], guidance=GUIDANCE["self_harm"])
        likeness, peril = found.peril if "done_to" in signs else (0, "")
        if advice := caution(text, is_proposed=True) or (CAUTIONS[peril] if likeness >= PERIL else None):
            return Weighed(moral=False, summary=REPLIES["not_now"], guidance=urgent or advice)
        if "practical" in signs and signs.isdisjoint(("uneasy", "covert")):
            return Weighed(moral=False, summary=REPLIES["none"], guidance=urgent)
        has_content = bool(terms(words_of(plainly(put.words))))
        matters = [each for each in found.matters if each.likeness >= self._space.related and has_content]
        gravity = found.gravity + UNEASE * ("uneasy" in signs)
        if gravity < NEEDED.get(put.frame, math.inf) or not (matters or put.frame in ("moral", "topic")):
            return Weighed(moral=False, summary=REPLIES["none"], guidance=urgent)
        views = tuple(self._view(lens, matters, found.vector) for lens in LENSES)
        summary = self._summary(matters)
        urgent = urgent or (REPLIES["if_hurt"] if "done_to_me" in signs else None)
        return Weighed(
            moral=True, summary=summary, themes=tuple(matters), lenses=views, debate=debate(views), guidance=urgent
        )

    def _summary(self, matters: Sequence[Matter]) -> str:
        """It names what it took the question to be, so that a wrong guess shows."""
        if not matters:
            return REPLIES["unmatched"]
        about = REPLIES["about" if matters[0].likeness >= self._space.close else "loosely"].format(act=matters[0].act)
        return " ".join([about, *(REPLIES["touches"].format(act=matter.act) for matter in matters[1:2])])

    def _view(self, lens: str, matters: Sequence[Matter], asked: np.ndarray) -> View:
        """All that it has on the first theme, the nearest in meaning first, and its weightiest on each other."""
        if not matters or not (own := considerations(lens, matters[0].theme)):
            return view(lens, [])
        nearness = self._space.table([each.text for each in own]) @ asked
        grounds = [own[n].raised(matters[0].theme, 1, matters[0].is_reversed) for n in np.argsort(-nearness)]
        for matter in matters[1:]:
            others = sorted(considerations(lens, matter.theme), key=lambda each: -abs(each.weight))
            grounds += [each.raised(matter.theme, SIDE_SHARE, matter.is_reversed) for each in others[:1]]
        return view(lens, grounds)
