"""Who is signed in. It is held in memory alone, so stopping the console signs everyone out."""

import secrets
import threading
import time
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from max3.config.home import Home
from max3.events.household import MemberJoined
from max3.interfaces.console.links import digest
from max3.storage.log.reader import LogReader, of_types

SESSION_S = 7 * 24 * 3600  # a browser that restores its tabs keeps a session cookie for ever


@dataclass
class Session:
    name: str
    member_id: str
    joining: pa.Table  # the stored event that made the member. Once it is erased they are gone, whoever takes the name
    ends: float
    # A browser sends its cookie to every port of 127.0.0.1. This it keeps in storage that one origin alone can read.
    proof: str

    def accepts(self, proof: str) -> bool:
        return not self.proof or secrets.compare_digest(proof.encode(), self.proof.encode())


class Sessions:
    def __init__(self, home: Home) -> None:
        self._home, self._reader, self._lock = home, LogReader(home), threading.Lock()
        self._open: dict[str, Session] = {}

    def begin(self, member_id: str, proof: str) -> str | None:
        """The cookie's value, unless there is no such member any more."""
        reader = LogReader(self._home)
        for table in reader.stored():
            joining = of_types(table, [MemberJoined]).filter(pc.field("owner") == member_id)
            for event in reader.decode(joining):
                assert isinstance(event.payload, MemberJoined)
                cookie, ends = secrets.token_urlsafe(32), time.time() + SESSION_S
                self._open[digest(cookie)] = Session(event.payload.name, member_id, joining, ends, proof)
                return cookie
        return None

    def find(self, cookie: str) -> Session | None:
        """This asks nothing of the resident, so it neither waits for one nor keeps one awake."""
        if session := self._open.get(digest(cookie)):
            with self._lock:
                if time.time() < session.ends and self._reader.unerased(session.joining).num_rows:
                    return session
            self.end(cookie)
        return None

    def end(self, cookie: str) -> None:
        self._open.pop(digest(cookie), None)
