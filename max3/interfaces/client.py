"""The Python client. The command line is a thin layer over it."""

import os
import socket
import sys
import threading
import time
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Self

import tzlocal

from max3.actors.reports import Hit, Ingested, Progress, Replayed, Reply, Status
from max3.actors.requests import Ask, Cypher, Ingest, Recall, Request
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.config.settings import load_settings
from max3.events.envelope import new_id
from max3.interfaces import protocol

if TYPE_CHECKING:
    import pyarrow as pa

ATTEMPTS = 3  # a request that loses its resident starts another, and is sent again under the same ID
CONNECT_WAIT_S = 60  # for a resident that is on its way out


def _to_stderr(notice: str) -> None:
    print(notice, file=sys.stderr)


def _zone() -> str:
    return os.environ.get("TZ") or tzlocal.get_localzone_name()


def _moment(at: object) -> datetime | None:
    """ISO 8601 only: the request's own parser would take "2027" for seconds since 1970."""
    if at is None or isinstance(at, datetime):
        return at
    try:
        return datetime.fromisoformat(str(at))
    except ValueError:
        raise MaxError(f"Bad at {str(at)[:40]!r}. Give a time such as 2027-03-01T09:00.") from None


class Resident:
    """A connection to one home's MAX. Any call that needs it running starts it, and it stays up afterwards.

    Failures raise `MaxError`, whose message names the cause and the remedy.
    """

    def __init__(
        self,
        home: str | Path | None = None,
        user: str | None = None,
        *,
        on_progress: Callable[[Progress | None], None] = lambda progress: None,
        on_notice: Callable[[str], None] = _to_stderr,
    ) -> None:
        """`on_progress` is called during a long wait, and with None when that is over."""
        self.home = Home.locate(home)
        self.settings = load_settings(self.home)
        self.user = self.settings.household.member if user is None else user
        self._on_progress, self._on_notice = on_progress, on_notice
        self._connection: tuple[socket.socket, BinaryIO] | None = None
        self._talking = threading.Lock()

    def ask(self, text: str, *, user: str | None = None, at: datetime | str | None = None) -> Reply:
        """Say or ask something. `at` is that turn's "now"."""
        fields = {
            "say": text,
            "user": self._who(user),
            "at": _moment(at),
            "zone": _zone(),
        }
        return Reply(**self._request("ask", Ask.parse({**fields, "correlation_id": new_id()})))

    def recall(self, query: str, *, user: str | None = None, k: int = 5) -> list[Hit]:
        """A member's own statements, the best match first."""
        request = Recall.parse({"query": query, "user": self._who(user), "k": k})
        return [Hit(**hit) for hit in self._request("recall", request)]

    def ingest(
        self,
        path: str | Path | None = None,
        *,
        format: str | None = None,
        source: str | None = None,
        user: str | None = None,
    ) -> Ingested:
        """Add a file to world knowledge or, given `user`, to that member's private memory."""
        file = None if path is None else Path(path).expanduser().absolute()
        if file and not file.exists():
            raise MaxError(f"There is no file {file}. Check the path.")
        fields = {"path": file and str(file), "format": format, "source": source, "user": user}
        request = Ingest.parse({**fields, "member": self.user, "zone": _zone()})
        return Ingested(**self._request("ingest", request))

    def cypher(self, query: str, **parameters: Any) -> list[dict[str, Any]]:
        """Read the world graph. Pass text as `$name` parameters."""
        return list(self._request("cypher", Cypher.parse({"query": query, "parameters": parameters})))

    def events(self, *, types: str | Sequence[str] = (), after: int = 0, user: str | None = None) -> "pa.Table":
        """The household's events and the member's own, read from the log whether or not MAX is running."""
        from max3.storage.log.view import LogView

        return LogView(self.home, self._who(user), [types] if isinstance(types, str) else types).table(after)

    def digest(self) -> str:
        """A hash of everything that the projections hold."""
        return str(self._call("digest"))

    def replay(self, until: int | datetime | None = None, into: str | Path | None = None) -> Replayed:
        """Rebuild the projections from the log or, given `into`, make a read-only home there as of `until`."""
        if into is None:
            if until is not None:
                raise MaxError("A replay to an earlier moment needs a new home. Name a folder with --into.")
            return Replayed(**self._call("replay"))
        from max3.storage.log.fork import fork

        began = time.monotonic()
        fork(self.home, until, Home.locate(into))
        past = Resident(into, on_progress=self._on_progress, on_notice=self._on_notice)
        try:
            digest, events = past.digest(), past.status().events
        finally:
            past.down()
        return Replayed(events=events, digest=digest, seconds=round(time.monotonic() - began, 3))

    def up(self, ray_address: str | None = None) -> None:
        self._call("up", {"ray_address": ray_address})

    def down(self) -> bool:
        """Stop MAX and every process that it started. Returns whether it was running."""
        from max3.interfaces.processes import stop

        self.close()
        return stop(self.home)

    def status(self) -> Status:
        """This never starts it."""
        with self._talking:
            for _ in range(2):  # the first try may be on a connection to a resident that has since gone
                try:
                    if self._connect():
                        return Status(**self._exchange("status", {}))
                except ConnectionError:
                    pass
        from max3.storage.log.reader import LogReader

        events = LogReader(self.home).position()
        return Status(running=False, events=events, home=str(self.home.root), read_only=self.home.read_only)

    def close(self) -> None:
        """Hang up. MAX goes on running."""
        for part in self._connection or ():
            part.close()
        self._connection = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _who(self, user: str | None) -> str:
        return self.user if user is None else user

    def _request(self, op: str, request: Request) -> Any:
        return self._call(op, request.model_dump())

    def _call(self, op: str, fields: dict[str, Any] | None = None) -> Any:
        with self._talking:
            began = time.time()
            for _ in range(ATTEMPTS):
                try:
                    self._start((fields or {}).get("ray_address"))
                    return self._exchange(op, fields or {})
                except ConnectionError:
                    from max3.interfaces.processes import was_stopped_since

                    if was_stopped_since(self.home, began):
                        raise MaxError("MAX was stopped before it could answer. Try again.") from None
                finally:
                    self._on_progress(None)
        raise MaxError(f"MAX stopped before it could answer. See {self.home.process_log} for why.")

    def _start(self, ray_address: str | None) -> None:
        deadline = time.monotonic() + CONNECT_WAIT_S
        while not self._connect():
            from max3.interfaces.processes import spawn

            self._on_progress(Progress(protocol.STARTING, 0.0))
            if time.monotonic() > deadline:
                raise MaxError("MAX is running but does not answer. Run `max3 down` and try again.")
            if not spawn(self.home, ray_address):
                time.sleep(0.05)

    def _connect(self) -> bool:
        if self._connection is None:
            connection = socket.socket(socket.AF_UNIX)
            try:
                connection.connect(str(self.home.socket))
            except (FileNotFoundError, ConnectionError):
                connection.close()
                return False
            self._connection = connection, connection.makefile("rb")
        return True

    def _exchange(self, op: str, fields: dict[str, Any]) -> Any:
        assert self._connection
        connection, stream = self._connection
        try:
            protocol.send(connection, {"op": op, "fields": fields}, protocol.LONGEST_REQUEST)
            while "result" not in (message := protocol.receive(stream)):
                if "error" in message:
                    raise MaxError(message["error"])
                self._on_progress(Progress(*message["progress"]) if "progress" in message else None)
                if "notice" in message:
                    self._on_notice(message["notice"])
        except BaseException:
            self.close()  # after an interrupt, the reply still on its way must not pass for the next one's
            raise
        return message["result"]
