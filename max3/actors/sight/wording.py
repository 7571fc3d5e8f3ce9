"""Say what is in a scene, as plainly as it was seen."""

from collections import Counter
from typing import NamedTuple

from max3.actors.sight.report import Scene
from max3.language import load
from max3.language.phrasing import listed, plural, with_a

DATA = load("sight")
REPLIES: dict[str, str] = DATA["replies"]
PERSON = "person"
SURE = 0.9  # the score that DETR's model card keeps
NUMBERS = DATA["numbers"].split()
MOST_NAMED = 8  # as many as one can listen to


class Told(NamedTuple):
    text: str
    confidence: float


def several(label: str) -> str:
    return str(DATA["plurals"].get(label) or (label + "es" if label.endswith(("s", "ch", "sh")) else plural(label)))


def _counted(label: str, count: int) -> str:
    if count == 1:
        return str(DATA["singulars"].get(label) or with_a(label))
    return f"{NUMBERS[count - 2] if count - 2 < len(NUMBERS) else count} {several(label)}"


def _sorted(scene: Scene, asker: str | None, label: str | None) -> tuple[list[str], list[str], float]:
    """What is surely there, what may be, and the best score. A face and the body under it are one person."""
    things = [thing for thing in scene.things if label in (None, thing.label)]
    faces = scene.faces if label in (None, PERSON) else ()
    sure = Counter(thing.label for thing in things if thing.score >= SURE)
    maybe = Counter(thing.label for thing in things if thing.score < SURE)
    maybe[PERSON] -= max(0, len(faces) - sure[PERSON])
    named = sorted((face for face in faces if face.member), key=lambda face: face.member != asker)
    others = max(sure.pop(PERSON, 0), len(faces)) - len(named)
    names = [
        ["you" if face.member == asker else str(face.member).title() for face in named if face.is_sure == is_sure]
        for is_sure in (True, False)
    ]
    names[0] += [_counted("other person" if named else PERSON, others)] if others else []
    names[0] += [_counted(*found) for found in sure.items()]
    names[1] += [_counted(*found) for found in maybe.items() if found[1] > 0]
    scores = [thing.score for thing in things] + [face.score for face in named]
    return names[0], names[1], max(scores, default=SURE if faces else 0.0)


def told(scene: Scene, asker: str | None, where: str, label: str | None = None, opening: bool = False) -> Told:
    """Of everything, or of one kind of thing. `where` names the source, and `opening` asks for a yes or a no."""
    sure, maybe, confidence = _sorted(scene, asker, label)
    parts = {"where": REPLIES[where], "sure": sure and listed(sure, MOST_NAMED), "maybe": maybe and listed(maybe, 3)}
    if sure:
        text = REPLIES["yes" if opening else "sure"] + f" {REPLIES['also']}" * bool(maybe)
    elif maybe:
        text = REPLIES["maybe"]
    else:
        parts["what"] = "anyone" if label == PERSON else _counted(label, 1) if label else "anything that I know"
        text = REPLIES["no" if opening else "nothing"]
    return Told(text.format(**parts), confidence if sure or maybe else 0.5)


def told_of(name: str, scene: Scene, asker: str | None) -> Told:
    """Whether one member is in view."""
    if own := tuple(face for face in scene.faces if face.member == name):
        return told(Scene(faces=own), asker, "camera", PERSON, opening=True)
    around = told(scene, asker, "camera", PERSON)
    is_anyone = scene.faces or any(thing.label == PERSON for thing in scene.things)
    missing = REPLIES["unrecognised"].format(name="you" if name == asker else name.title())
    return Told(f"{around.text} {missing}", 0.5) if is_anyone else around
