"""A weighing in words. None of them says which lens is right."""

from collections.abc import Sequence
from datetime import datetime

from max3.actors.morality.report import Ground, Move, View, Weighed
from max3.language import load

_DATA = load("morality")
REPLIES: dict[str, str] = _DATA["replies"]
WRITTEN: datetime = _DATA["written"]
UNCHECKED = REPLIES["unchecked"].format(day=f"{WRITTEN.day} {WRITTEN:%B %Y}")


def _named(ground: Ground, is_aloud: bool) -> str:
    return ground.source.partition(",")[0] if is_aloud else ground.source  # titles and years are tiring to hear


def _said(reply: str, lens: str, ground: Ground, is_aloud: bool) -> str:
    return REPLIES[reply].format(lens=lens, Lens=lens.capitalize(), source=_named(ground, is_aloud), text=ground.text)


def argued(moves: Sequence[Move], is_aloud: bool = False) -> str:
    wary, willing, *granted = moves
    is_opposed = wary.ground.stance != willing.ground.stance
    return " ".join(
        [
            REPLIES["opposed" if is_opposed else "alike"].format(wary=wary.lens, willing=willing.lens),
            _said("opens", wary.lens, wary.ground, is_aloud),
            _said("answers" if is_opposed else "adds", willing.lens, willing.ground, is_aloud),
            *(_said("grants", move.lens, move.ground, is_aloud) for move in granted),
        ]
    )


def voiced(weighed: Weighed) -> list[Move]:
    """One consideration from each lens that has any, the debaters' last. Each side is heard twice, if it can be."""
    debating = list(weighed.debate.moves[:2]) if weighed.debate else []
    views = [view for view in weighed.lenses if view.grounds and all(move.lens != view.name for move in debating)]
    chosen = {view.name: view.grounds[0] for view in views}
    for stance, sign in (("caution", 1), ("support", -1)):
        for view in sorted(views, key=lambda view: sign * view.score):
            if sum(ground.stance == stance for ground in (*chosen.values(), *(move.ground for move in debating))) < 2:
                other = (each for each in view.grounds if (each.stance, each.theme) == (stance, view.grounds[0].theme))
                chosen[view.name] = next(other, chosen[view.name])
    return [*(Move(lens=lens, ground=ground) for lens, ground in chosen.items()), *debating]


def told(weighed: Weighed, is_aloud: bool) -> str:
    moves = voiced(weighed)
    others, debating = (moves[:-2], moves[-2:]) if weighed.debate else (moves, [])
    parts = [weighed.summary, *(_said("view", move.lens, move.ground, is_aloud) for move in others)]
    parts += [REPLIES["silent"].format(Lens=view.name.capitalize()) for view in weighed.lenses if not view.grounds]
    return " ".join([*parts, *([argued(debating, is_aloud)] if debating else []), REPLIES["closing"]])


def in_full(view: View, is_aloud: bool) -> str:
    if not view.grounds:
        return REPLIES["silent"].format(Lens=view.name.capitalize())
    first, *rest = view.grounds
    parts = [_said("view", view.name, first, is_aloud), *(_said("also", view.name, each, is_aloud) for each in rest)]
    return " ".join(parts + [REPLIES["modest"]] * (view.name == "biological"))


def recited(moves: Sequence[Move], is_aloud: bool) -> str:
    return " ".join(_said("view", move.lens, move.ground, is_aloud) for move in moves)
