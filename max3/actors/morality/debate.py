"""Set the two most opposed lenses against each other."""

from collections.abc import Sequence
from itertools import permutations

from max3.actors.morality.report import Debate, Ground, Move, View
from max3.actors.morality.wording import argued


def _case(view: View, stance: str) -> Ground | None:
    """From the theme that the lens leads with, since the others are side issues."""
    return next((each for each in view.grounds if (each.stance, each.theme) == (stance, view.grounds[0].theme)), None)


def debate(views: Sequence[View]) -> Debate | None:
    def opposition(pair: tuple[View, ...]) -> tuple[float, int]:
        return round(pair[1].score - pair[0].score, 3), bool(_case(pair[0], "caution")) + bool(
            _case(pair[1], "support")
        )

    pairs = list(permutations((view for view in views if view.grounds), 2))
    if not pairs:
        return None
    wary, willing = pair = max(pairs, key=opposition)
    cases = [
        (wary, _case(wary, "caution") or wary.grounds[0]),
        (willing, _case(willing, "support") or willing.grounds[0]),
    ]
    granted = [(wary, _case(wary, "support")), (willing, _case(willing, "caution"))]
    moves = [Move(lens=view.name, ground=ground) for view, ground in cases]
    moves += [Move(lens=view.name, ground=ground) for view, ground in granted if ground and (view, ground) not in cases]
    return Debate(between=(wary.name, willing.name), gap=opposition(pair)[0], moves=tuple(moves), text=argued(moves))
