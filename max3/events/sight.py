"""Seeing. These hold numbers alone: no frame is ever logged."""

from datetime import datetime

from max3.events.registry import Payload, event


@event("sight.face.enrolled", personal=True)
class FaceEnrolled(Payload):
    pack: str  # a hash of the recognition model, since another's vectors mean something else
    vectors: tuple[tuple[float, ...], ...]

    def story(self) -> str:
        return f"enrolled a face, as {len(self.vectors)} vectors"


@event("sight.member.arrived", personal=True)
class Arrived(Payload):
    def story(self) -> str:
        return "came into view"


@event("sight.member.left", personal=True)
class Left(Payload):
    last_seen: datetime | None  # None if MAX has restarted since

    def story(self) -> str:
        return "is no longer in view"


@event("sight.camera.switched")
class CameraSwitched(Payload):
    """The latest one counts. It is nobody's, so that no erasure can wake the camera."""

    asleep: bool

    def story(self) -> str:
        return "the camera was put to sleep" if self.asleep else "the camera was woken"


PRESENCE = (Arrived, Left)
