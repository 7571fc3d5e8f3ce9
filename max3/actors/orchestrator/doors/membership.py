"""Make, mark and remove members, and erase their face prints."""

from max3.actors.manager import Manager, concurrent
from max3.actors.orchestrator.admission.usher import Usher
from max3.actors.orchestrator.erasure.eraser import Eraser
from max3.actors.orchestrator.parts.camera import Camera
from max3.actors.requests import Mark, Personal, Remove
from max3.actors.sight.report import Unenroll
from max3.actors.turn import Forgetting
from max3.config.errors import MaxError
from max3.events.envelope import Draft
from max3.events.household import MemberMarked


class Membership:
    def __init__(self, manager: Manager, usher: Usher, eraser: Eraser, camera: Camera) -> None:
        self._manager, self._home, self._eraser, self._camera = manager, manager.setup.home, eraser, camera
        self._usher, self._roster = usher, usher.roster

    @concurrent
    def admit(self, request: Personal) -> str:
        """A member's ID. A new name makes a member, except in a replay."""
        if self._home.read_only and all(member.name != request.user for member in self._roster.members()):
            raise MaxError(f"This replay has no member called {request.user!r}. `max3 members` lists them.")
        return self._usher.admit(request.user)

    @concurrent
    def mark(self, request: Mark) -> None:
        """A child can be marked before their first turn."""
        self._home.require_writable()
        with self._usher.speaking(request.user):
            member = self._roster.admit(request.user) if request.child else self._roster.require(request.user)
            key = request.correlation_id
            self._manager.append([Draft(MemberMarked(child=request.child), key, owner=member, once=f"{member}/{key}")])

    @concurrent
    def remove(self, request: Remove) -> None:
        self._home.require_writable()
        with self._usher.entered(request.user, is_erasing=True):
            if not self._eraser.resume(key := request.correlation_id):
                member = self._roster.require(request.user)
                stays = request.keeps_mark and member in self._roster.children
                self._eraser.forget(member, key, Forgetting(everything=True, stays=stays))

    @concurrent
    def forget_face(self, request: Unenroll) -> bool:
        """Whether there were prints."""
        self._home.require_writable()
        with self._usher.entered(request.user, is_erasing=True):
            if self._eraser.resume(key := request.correlation_id):
                return True
            if (prints := self._camera.prints(member := self._roster.require(request.user))).ids:
                self._eraser.forget(member, key, prints)
        return bool(prints.ids)
