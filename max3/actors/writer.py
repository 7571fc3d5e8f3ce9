"""The manager that owns the log's one writer."""

from collections.abc import Sequence

from max3.actors.manager import WRITER, Manager, Runtime, Setup, concurrent
from max3.actors.runtime.upkeep.watching.skipping import Docket
from max3.config.errors import MaxError
from max3.events.envelope import Draft, Receipt
from max3.storage.log.audit import audit
from max3.storage.log.writer import LogWriter


class Writer(Manager):
    name = WRITER

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        super().__init__(setup, runtime)
        self._writer, self._docket = None, Docket(setup.home)
        if setup.home.read_only:
            audit(setup.home)
        else:
            self._writer = LogWriter(setup.home, setup.boot_id, setup.settings.log.segment_bytes)
            self._notices += filter(None, [self._writer.recovery])

    @concurrent
    def append(self, drafts: Sequence[Draft]) -> list[Receipt]:
        if self._writer is None:
            raise MaxError("This home is a read-only replay. Use its parent to add anything.")
        return self._writer.append(drafts)

    @concurrent
    def set_aside(self, manager: str) -> set[int]:
        """The positions of the events that it must leave out."""
        return self._docket.of(manager)

    def close(self) -> None:
        if self._writer:
            self._writer.close()
