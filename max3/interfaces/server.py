"""Answer the requests that arrive on the resident's socket."""

import os
import socket
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any

from pydantic_core import to_jsonable_python

from max3.actors.knowledge.manager import Knowledge
from max3.actors.manager import Setup, peer
from max3.actors.observer.board import notices as proposed
from max3.actors.reports import Progress, Reply, Status
from max3.actors.requests import Ask, Cypher, Ingest, Mark, Notices, Personal, Recall, Remove, Wonder
from max3.actors.runtime.failures import reported
from max3.actors.runtime.roles.board import Board
from max3.actors.runtime.supervisor import Supervisor
from max3.actors.runtime.tracing import CORRELATION, Tracing
from max3.actors.runtime.upkeep.playbook import Playbook
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.config.models import EmbedderFiles, fetch_embedder, find_embedder
from max3.config.settings import load_settings
from max3.events.envelope import new_id
from max3.events.household import GUEST, member_name
from max3.interfaces import protocol
from max3.interfaces.handlers import HANDLERS, observer, roles
from max3.interfaces.protocol import STARTING
from max3.interfaces.rejoining import last_cluster
from max3.interfaces.serving.control import relaunch
from max3.storage.graph.engine import require_engine
from max3.storage.log.reader import LogReader

PROGRESS_S = 0.25
SLOW = {"ingest": "Reading", "replay": "Rebuilding", "retry": "Rebuilding"}
# These are slow too, but leave the graph alone, so they neither wait for an ingest nor hold one up.
UNQUEUED = {"books.study": "Studying", "books.shelf": "Browsing the shelf", "books.next": "Choosing"}
UNTRACED = ("admit", "mark", "remove")
Fields = dict[str, Any]


class Server:
    def __init__(self, home: Home, listener: socket.socket, ray_address: str | None) -> None:
        self._home, self._listener, self._ray_address = home, listener, ray_address
        self._settings, self._socket_path = load_settings(home), home.socket
        self._tracing = Tracing(self._settings.telemetry, "resident")
        self.supervisor = Supervisor(home)
        self._playbook: Playbook | None = None
        self.failure: str | None = None
        self._ready: Future[None] = Future()
        self._stage = STARTING
        self._notices: list[str] = []
        self._slow = ThreadPoolExecutor(1)  # one at a time: a replay must not pull the graph from under an ingest
        self._unqueued = ThreadPoolExecutor()
        self._waiting: set[threading.Thread] = set()
        self._has_caller = threading.Event()
        self._is_stopping = False

    def start(self) -> None:
        try:
            require_engine(self._settings.graph.engine)
            setup = Setup(self._home, self._settings, new_id(), self._embedder())
            self._stage = STARTING
            self._ray_address = self._ray_address or last_cluster(self._home, self._notices)
            self.supervisor.launch(setup, self._ray_address)
            self._notices += self.supervisor.await_ready()
            self.supervisor.launch_late(setup)
            self._playbook = Playbook(setup, self.supervisor.runtime, relaunch)
            self._playbook.start()
            observer.start_rounds(self.supervisor, self._home)
            self._ready.set_result(None)
        except Exception as error:
            self.failure = reported(self._home, error).message

    def _embedder(self) -> EmbedderFiles | None:
        models = self._settings.models
        if found := find_embedder(models):
            return found
        self._stage = f"Fetching {models.embedder} from huggingface.co, once"
        try:
            return fetch_embedder(models)
        except MaxError as error:
            self._notices.append(f"{error} Until a start finds it, memories are found by their words alone.")
            return None

    def stop(self) -> None:
        self._is_stopping = True
        if self._playbook:
            self._playbook.stop()
        self._tracing.flush()
        self.supervisor.stop()

    def dismiss(self) -> None:
        """Tell those who wait why it didn't start. This comes last, so that what they try next finds it gone."""
        self._socket_path.unlink(missing_ok=True)
        if self.failure:
            self._has_caller.wait(2)  # a start can fail before its caller has been accepted
            self._ready.set_exception(MaxError(self.failure))
            for thread in list(self._waiting):
                thread.join(1)

    def serve(self) -> None:
        while True:
            thread = threading.Thread(target=self._converse, args=self._listener.accept()[:1], daemon=True)
            thread.start()
            if not self._ready.done():
                self._waiting.add(thread)
                self._has_caller.set()

    def _converse(self, connection: socket.socket) -> None:
        with suppress(OSError, ValueError), connection, connection.makefile("rb") as stream:
            while True:
                request = protocol.receive(stream, protocol.LONGEST_REQUEST)
                try:
                    outcome = {"result": to_jsonable_python(self._handle(connection, request), fallback=str)}
                except (BrokenPipeError, ConnectionResetError):
                    return  # the client has gone, and its work goes on
                except Exception as error:
                    if not self.failure and (self._is_stopping or self.supervisor.is_lost()):
                        threading.Event().wait()  # the exit hangs up, and the client turns to the next resident
                    outcome = {"error": reported(self._home, error).message}
                protocol.send(connection, outcome)
                if self.failure and self._ready.done():
                    return

    def _handle(self, connection: socket.socket, request: dict[str, Any]) -> object:
        op, fields = request["op"], request["fields"]
        if op == "status":
            return self._status()
        if op == "notices":
            user = Notices.parse(fields).user
            return (
                [*self.supervisor.orchestrator.news.collect(user), *self._warnings(user)] if self._ready.done() else []
            )
        if not self._ready.done():
            self._follow(connection, self._ready)
            for notice in self._notices:
                protocol.send(connection, {"notice": notice})
        self._ready.result()
        for warning in self._warnings(fields.get("user") or request["caller"]) if op == "ask" else ():
            protocol.send(connection, {"notice": warning})

        def traced() -> object:
            root = {CORRELATION: fields.get("correlation_id") or new_id()}
            with self._tracing.span(op, root if self._may_trace(op, request) else None):
                return self._run(op, fields)

        if op in UNQUEUED:
            return self._follow(connection, self._unqueued.submit(traced), UNQUEUED[op])
        return self._follow(connection, self._slow.submit(traced), SLOW[op]) if op in SLOW else traced()

    def _warnings(self, member: str) -> list[str]:
        return self._playbook.warnings(str(member).casefold()) if self._playbook else []

    def _may_trace(self, op: str, request: dict[str, Any]) -> bool:
        """Spans leave the machine, so none is made for a child, or for a guest, who may be one."""
        if not self._settings.telemetry.endpoint or op in UNTRACED or ("." in op and "learn." not in op):
            return False
        untraced = {GUEST, *(member.name for member in self.supervisor.orchestrator.roster.members() if member.child)}
        return member_name(request["fields"].get("user") or request["caller"]) not in untraced

    def _follow(self, connection: socket.socket, work: Future[Any], doing: str | None = None) -> object:
        """Wait for some work, or for the start, and say how it is going."""
        shown = None
        while not wait([work], PROGRESS_S).done:
            shown = shown if self._is_stopping else self.supervisor.progress() or shown
            protocol.send(connection, {"progress": shown or Progress(doing or self._stage, 0.0)})
        return work.result()

    def _run(self, op: str, fields: Fields) -> object:
        orchestrator = self.supervisor.orchestrator
        match op:
            case "up":
                if fields.get("ray_address") not in (None, self._ray_address):
                    raise MaxError("MAX is already running on another Ray cluster. Run `max3 down` first.")
                return None
            case "ask":
                ask = Ask.parse(fields)
                answer = orchestrator.ask(ask)
                return Reply(**answer.model_dump(exclude={"focus"}), correlation_id=ask.correlation_id)
            case "recall":
                return orchestrator.memories.recall(Recall.parse(fields))
            case "held":
                return orchestrator.memories.held(Personal.parse(fields))
            case "members":
                return orchestrator.roster.members()
            case "admit":
                return orchestrator.membership.admit(Personal.parse(fields))
            case "mark":
                orchestrator.membership.mark(Mark.parse(fields))
                return None
            case "remove":
                orchestrator.membership.remove(Remove.parse(fields))
                return None
            case "ingest":
                return orchestrator.files.ingest(Ingest.parse(fields))
            case "cypher":
                cypher = Cypher.parse(fields)
                return peer(self.supervisor.runtime, Knowledge).cypher(cypher.query, cypher.parameters)
            case "gaps":
                return orchestrator.news.gaps(Wonder.parse(fields))
            case "digest":
                return orchestrator.digest()
            case "replay":
                return self.supervisor.replay()
            case "retry":
                return self.supervisor.retry()
        if op.startswith("roles."):
            return roles.answer(op, fields, self._home, self._settings, self.supervisor.runtime)
        if handler := HANDLERS.get(op.partition(".")[0]):
            return handler(op, fields, self._settings, self.supervisor.runtime)
        raise protocol.unknown(op)

    def _status(self) -> Status:
        return Status(
            running=True,
            events=LogReader(self._home).position(),
            actors=[] if self._is_stopping else self.supervisor.actors(),
            pid=os.getpid(),
            home=str(self._home.root),
            read_only=self._home.read_only,
            ray_address=self._ray_address,
            nodes=Board(self._home).placement().nodes,
            roles=Board(self._home).roles(),
            notices=[*self._notices, *proposed(self._home), *(self._playbook.needs() if self._playbook else ())],
        )
