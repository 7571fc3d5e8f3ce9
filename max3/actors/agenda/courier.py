"""Hand notices to the household's own command, without making anyone wait for it."""

import logging
import os
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from max3.actors.agenda.notices import Notice
from max3.actors.manager import Append
from max3.events.agenda import CommandFinished, CommandStarted
from max3.events.envelope import Draft, new_id

TIMEOUT_S = 20.0  # long enough to speak a sentence or reach a phone
MOST_AT_ONCE = 4  # so that a backlog after a restart doesn't start a crowd of processes

log = logging.getLogger(__name__)


class Run(NamedTuple):
    notice: Notice
    correlation_id: str
    process: subprocess.Popen[bytes] | None  # None if it could not be started
    deadline: float


class Courier:
    def __init__(self, command: Sequence[str], append: Append) -> None:
        self._command, self._append = command, append
        self._runs: list[Run] = []

    @property
    def has_room(self) -> bool:
        return len(self._runs) < MOST_AT_ONCE

    def carries(self, notice: Notice) -> bool:
        return any(run.notice.key == notice.key for run in self._runs)

    def send(self, notice: Notice, name: str, now: datetime) -> None:
        correlation_id, process = new_id(), None
        intent = CommandStarted(id=notice.delivered.id, at=now)
        self._append([Draft(intent, correlation_id, owner=notice.member)])
        try:
            process = self._start(notice, name)
        except (OSError, ValueError) as error:
            log.warning("agenda.command could not be started (%s). Check the setting.", type(error).__name__)
        self._runs.append(Run(notice, correlation_id, process, time.monotonic() + TIMEOUT_S))

    def _start(self, notice: Notice, name: str) -> subprocess.Popen[bytes]:
        """The text goes on standard input: arguments can be read by every account, and parsed as options."""
        environment = os.environ | {"MAX3_FOR": name, "MAX3_KIND": notice.kind}
        reader, writer = os.pipe()
        with os.fdopen(reader, "rb") as source, os.fdopen(writer, "wb", buffering=0) as sink:
            os.set_blocking(writer, False)
            sink.write(f"{notice.text}\n".encode())
            quiet = subprocess.DEVNULL  # it may echo the text, which must stay out of the process log
            return subprocess.Popen(
                self._command, stdin=source, stdout=quiet, stderr=quiet, env=environment, start_new_session=True
            )

    def finish(self) -> bool:
        """Log the runs that have ended, and say whether any had. After a failure the notice still waits."""
        ended = [
            run
            for run in self._runs
            if not run.process or run.process.poll() is not None or time.monotonic() > run.deadline
        ]
        for run in ended:
            succeeded = run.process is not None and _ended(run.process) == 0
            finished = CommandFinished(id=run.notice.delivered.id, succeeded=succeeded)
            payloads = [finished, run.notice.delivered] if succeeded else [finished]
            self._append([Draft(payload, run.correlation_id, owner=run.notice.member) for payload in payloads])
            self._runs.remove(run)
            if run.process and not succeeded:
                log.warning("agenda.command failed or timed out (%s). The notice waits.", run.process.returncode)
        return bool(ended)

    def abandon(self) -> None:
        """At a stop. Nothing is logged as delivered, so each notice is said at the next turn."""
        for run in self._runs:
            if run.process:
                _ended(run.process)


def _ended(process: subprocess.Popen[bytes]) -> int:
    if process.poll() is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    return process.wait()
