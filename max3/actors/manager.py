"""What every manager is: a plain class that folds events, reacts to some, and answers queries."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar, cast

from max3.actors.reports import Progress
from max3.config.home import Home
from max3.config.models import EmbedderFiles
from max3.config.settings import Settings
from max3.events.envelope import Draft, Event, Receipt
from max3.events.registry import Payload
from max3.storage.cache import Cache
from max3.storage.log.reader import LogReader

F = TypeVar("F", bound=Callable[..., Any])
M = TypeVar("M", bound="Manager")
T = TypeVar("T")
Append = Callable[[Sequence[Draft]], list[Receipt]]
WRITER = "writer"


class Setup(NamedTuple):
    """What is decided once per start, and is the same for every manager."""

    home: Home
    settings: Settings
    boot_id: str
    embedder: EmbedderFiles | None


class Runtime(Protocol):
    """How managers are hosted: by Ray, or in one process for tests."""

    def call(self, manager: str, method: str, *args: Any) -> Any: ...

    def aside(self, job: Callable[..., T], *args: Any) -> T:
        """Run a heavy job at low priority, where it can't slow a turn or leave its memory behind."""


@dataclass(frozen=True)
class Peer:
    runtime: Runtime
    name: str
    _path: tuple[str, ...] = ()  # to a method of the manager, or of one of its attributes

    def __getattr__(self, attribute: str) -> "Peer":
        return Peer(self.runtime, self.name, (*self._path, attribute))

    def __call__(self, *args: Any) -> Any:
        return self.runtime.call(self.name, ".".join(self._path), *args)


def verb_of(method: str) -> str:
    """The "ingest" of "files.ingest"."""
    return method.rpartition(".")[2]


def peer(runtime: Runtime, manager: type[M]) -> M:
    """A stand-in whose methods run in that manager, wherever it is, once it has caught up with the log."""
    return cast(M, Peer(runtime, manager.name))


def concurrent(method: F) -> F:
    """Mark a method that may run beside others. The rest run one at a time, and never during a fold."""
    method.__dict__["concurrent"] = True
    return method


class Manager:
    name: ClassVar[str]
    folds: ClassVar[tuple[type[Payload], ...]] = ()
    folds_recent: ClassVar[tuple[type[Payload], ...]] = ()  # at a start, only from the end of the log
    reacts_to: ClassVar[tuple[type[Payload], ...]] = ()

    def __init__(self, setup: Setup, runtime: Runtime) -> None:
        self.setup, self.runtime = setup, runtime
        self.log = LogReader(setup.home)
        self.cache: Cache | None = None  # if it goes missing or bad, the manager is made afresh
        self.progress: Progress | None = None
        self._notices: list[str] = []

    @staticmethod
    def is_wanted(settings: Settings) -> bool:
        """If not, it is never launched, and costs no memory."""
        return True

    @staticmethod
    def warm_up() -> None:
        """Load what needs no log, while the writer is still checking it."""

    def append(self, drafts: Sequence[Draft]) -> list[Receipt]:
        return cast(list[Receipt], self.runtime.call(WRITER, "append", drafts))

    def resumes_at(self) -> int:
        """The position that its caches already hold."""
        return 0

    def backlog(self) -> Iterable[Event]:
        """Events up to `resumes_at` that must be folded at a start all the same."""
        return ()

    def fold(self, event: Event) -> None:
        """Change state, and do nothing else: this also runs on every rebuild."""

    def react(self, event: Event) -> Iterable[Draft]:
        """New events that this one calls for. It is asked once for each, however often MAX restarts."""
        return ()

    def settle(self) -> None:
        """Called when folding has caught up."""

    def save(self, position: int) -> None:
        """Bring the cache up to `position`, which is all that has been folded. Called when idle and at a stop."""

    def tick(self) -> None:
        """Short work that goes by the clock. Called about twice a second, quiet or not, and never beside a query."""

    def idle(self) -> None:
        """Longer background work, when nobody has asked for anything in a while. Queries may run beside it."""

    def notices(self) -> list[str]:
        """What the household should be told at a start."""
        return self._notices

    @concurrent
    def caught_up(self) -> None:
        """A query that only waits, as every query does, until the manager has seen the whole log."""

    @concurrent
    def verify(self) -> None:
        """Check every byte of the cache. If one is bad, the manager is made afresh before its next query."""
        if self.cache:
            self.cache.is_sound()

    def require_whole(self) -> None:
        """Raise if its projection could not be built."""

    def fragmentation(self) -> str | None:
        """A diagnosis, with nothing personal in it, if `compact` has work to do."""
        return None

    def compact(self) -> None:
        """Join the fragments of its table."""

    def catch_up(self) -> None:
        """For a long `concurrent` method that needs to see its own writes."""
        self.runtime.call(self.name, "caught_up")

    def close(self) -> None:
        """Let go of files and locks, once any work on them has ended."""
