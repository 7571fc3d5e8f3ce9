"""Sight's part of the Python client: `Resident().sight`. Pictures go by their paths, and never through the socket."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from max3.actors.reports import Progress
from max3.actors.requests import Request
from max3.actors.sight.report import Enroll, Identified, Look, Looked, Scene, SightStatus, State, Thing, Unenroll
from max3.config.errors import MaxError
from max3.config.extras import require_extra
from max3.config.settings import load_settings
from max3.events.envelope import new_id
from max3.interfaces.connection import Connection

if TYPE_CHECKING:
    from max3.perception.sight.accuracy import Accuracy


def _file(path: str | Path) -> str:
    if not (file := Path(path).expanduser().absolute()).is_file():
        raise MaxError(f"There is no file {file}. Check the path.")
    return str(file)


class SightClient:
    def __init__(self, connection: Connection, user: str, on_progress: Callable[[Progress | None], None]) -> None:
        self._connection, self._user, self._on_progress = connection, user, on_progress

    def in_view(self) -> list[str]:
        """The members whose faces were recognised in the last few seconds of watching. This never starts MAX."""
        return list(self._connection.call_if_running("sight.in_view", {}) or [])

    def status(self) -> SightStatus:
        return SightStatus(**self._connection.call("sight.status"))

    def sleep(self) -> State:
        """Release the camera until `wake`, however often MAX restarts."""
        return self._switch(asleep=True)

    def wake(self) -> State:
        return self._switch(asleep=False)

    def enroll(self, user: str, files: Sequence[str | Path] = ()) -> int:
        """From pictures with one face each or, given none, from the camera. Returns how many prints it added."""
        fields = {"user": user, "files": tuple(map(_file, files)), "correlation_id": new_id()}
        return int(self._request("sight.enroll", Enroll.parse(fields)))

    def forget(self, user: str) -> bool:
        """Erase a member's face prints, and when they came and went. Returns whether there were any."""
        return bool(self._request("sight.forget", Unenroll.parse({"user": user, "correlation_id": new_id()})))

    def identify(self, files: Sequence[str | Path]) -> list[Identified]:
        return [
            Identified(path=str(path), faces=self._connection.call("sight.identify", {"file": file}))
            for path, file in zip(files, list(map(_file, files)), strict=True)
        ]

    def look(self, file: str | Path | None = None, *, user: str | None = None) -> Looked:
        """Who and what is in a picture, or in front of the camera."""
        from max3.actors.sight.wording import told

        require_extra("vision")  # before the wait for a start
        request = Look.parse({"user": self._user if user is None else user, "file": file and _file(file)})
        found = self._request("sight.look", request)
        scene = Scene(**found) if found else self._look_here(Path(str(request.file)))
        text = told(scene, request.user, "picture" if file else "camera").text
        return Looked(things=scene.things, faces=scene.faces, text=text)

    def accuracy(self, folder: str | Path) -> "Accuracy":
        """Try the face pack on a folder of people's folders, in this process. It starts nothing and keeps nothing."""
        from max3.perception.sight import require_engines

        require_engines()
        from max3.perception.sight.accuracy import measure

        try:
            settings = load_settings(self._connection.home)
            return measure(
                Path(folder).expanduser(), settings, lambda done: self._on_progress(Progress("Trying", done))
            )
        finally:
            self._on_progress(None)

    def _look_here(self, file: Path) -> Scene:
        """With vision not configured there is no actor, and a file needs none."""
        from max3.perception.sight import require_engines

        require_engines()
        from max3.perception.sight.frames import read_picture
        from max3.perception.sight.objects import Detector

        frame = read_picture(file)
        things = Detector(load_settings(self._connection.home)).things(frame)
        return Scene(things=tuple(Thing(**thing._asdict()) for thing in things))

    def _switch(self, asleep: bool) -> State:
        state: State = self._connection.call("sight.switch", {"asleep": asleep})
        return state

    def _request(self, op: str, request: Request) -> Any:
        return self._connection.call(op, request.model_dump())
