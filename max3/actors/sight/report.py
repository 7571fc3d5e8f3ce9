"""What may be asked of sight, and what it answers. None of it holds a frame."""

from typing import Annotated, Literal

from pydantic import AfterValidator, StrictBool

from max3.actors.requests import Personal, Request, RequestId, Speaker
from max3.config.errors import MaxError
from max3.events.registry import Record

State = Literal["off", "dormant", "ambient", "conversation", "enrolment"]
MOST_PORTRAITS = 20  # in one enrolment, which is one event


def _few(files: tuple[str, ...]) -> tuple[str, ...]:
    if len(files) > MOST_PORTRAITS:
        raise MaxError(f"That is {len(files):,} pictures. Enrol with at most {MOST_PORTRAITS} at a time.")
    return files


class Unenroll(Personal):
    correlation_id: RequestId


class Enroll(Unenroll):
    files: Annotated[tuple[str, ...], AfterValidator(_few)] = ()  # none for the camera


class Identify(Request):
    file: str


class Look(Request):
    user: Speaker
    file: str | None = None


class Switch(Request):
    asleep: StrictBool


class SightStatus(Record):
    state: State
    present: tuple[str, ...] = ()
    enrolled: tuple[str, ...] = ()  # with the pack that is in use
    frames: int = 0  # taken since MAX started
    problems: tuple[str, ...] = ()  # each with its remedy


class Face(Record):
    member: str | None  # a name
    score: float  # the cosine to the nearest member
    is_sure: bool = False


class Identified(Record):
    path: str
    faces: tuple[Face, ...]


class Thing(Record):
    label: str
    score: float


class Scene(Record):
    things: tuple[Thing, ...] = ()
    faces: tuple[Face, ...] = ()

    def nameless(self) -> "Scene":
        """As a guest is told it."""
        return self.model_copy(update={"faces": (Face(member=None, score=0),) * len(self.faces)})


class Looked(Scene):
    text: str
