"""One home, driven through the real command line, and the processes that it starts."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from max3 import Resident
from max3.config.home import Home
from max3.config.liveness import is_alive
from max3.events.conversation import UtteranceHeard
from max3.events.envelope import Draft, new_id
from max3.interfaces.processes import stop
from max3.storage.log.writer import LogWriter

BIN = Path(sys.executable).parent
PATIENCE_S = 180  # only so that a hang ends
ZONE = "Etc/GMT+12" if time.gmtime().tm_hour == 23 else "UTC"  # at midnight, MAX would add its journal to the log


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def alive(processes):
    return list(filter(is_alive, processes))


def kill(*processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    eventually(lambda: not alive(processes))


def in_session(session):
    found = []
    for process in psutil.process_iter():
        with suppress(OSError):
            if os.getsid(process.pid) == session:
                found.append(process)
    return alive(found)


def programs(session):
    """The name and words of each process in it. Ray may end a spare worker meanwhile."""
    found = {}
    for process in in_session(session):
        with suppress(psutil.NoSuchProcess):
            found[process] = process.name(), process.cmdline()
    return found


def contents(*folders):
    found = {}
    for path in (path for folder in folders for path in folder.rglob("*") if path.is_file()):
        with suppress(FileNotFoundError):  # MAX may be running
            found[path] = path.read_bytes()
    return found


def holding(text, *folders):
    return [path for path, data in contents(*folders).items() if text.lower().encode() in data.lower()]


class Place:
    def __init__(self, folder, config="[knowledge]\nstarter = false\n[learner]\nbackground = false\n"):
        self.home = Home.locate(folder)
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("MAX3_")}
        self.env |= {"MAX3_HOME": str(folder), "MAX3_HOUSEHOLD__MEMBER": "ana", "TZ": ZONE}
        self.env.pop("PYTHONUNBUFFERED", None)
        self._begun = []
        if config:
            folder.mkdir(parents=True)
            self.home.config.write_text(config)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._begun:
            with process:
                process.kill()
        stop(self.home)

    def begin(self, *words, **env):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self._begun.append(subprocess.Popen([BIN / "max3", *map(str, words)], env=self.env | env, text=True, **pipes))
        return self._begun[-1]

    def attempt(self, *words, stdin="", **env):
        process = self.begin(*words, **env)
        printed = process.communicate(stdin, PATIENCE_S)
        self._begun.remove(process)
        return subprocess.CompletedProcess(words, process.returncode, *printed)

    def run(self, *words, **options):
        done = self.attempt(*words, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def json(self, *words, **options):
        return json.loads(self.run(*words, "--json", **options))

    def json_lines(self, *words, **options):
        return [json.loads(line) for line in self.run(*words, "--json", **options).splitlines()]

    def refusal(self, *words, **options):
        """The one line that a failing command prints. The log and its keys must be as they were."""
        before = contents(self.home.log, self.home.keys)
        done = self.attempt(*words, **options)
        assert done.returncode > 0
        (line,) = done.stderr.splitlines()
        assert line.startswith("max3: ")
        assert "internal error" not in line
        assert contents(self.home.log, self.home.keys) == before
        return line

    def client(self, user="ana"):
        return Resident(self.home.root, user)

    def status(self):
        with self.client() as client:
            return client.status()

    def actor(self, name):
        return psutil.Process(eventually(lambda: {a.name: a.pid for a in self.status().actors}.get(name)))

    def is_healthy(self):
        actors = self.status().actors
        return actors and all(actor.healthy for actor in actors)

    def texts(self, event_type, user="ana"):
        payloads = self.client(user).events(types=event_type)["payload"].to_pylist()
        return [json.loads(payload)["text"] for payload in payloads]

    def write_log(self, count):
        """Some events, a batch each, without a resident. Returns their segment."""
        writer = LogWriter(self.home, new_id())
        for n in range(count):
            writer.append(
                [Draft(UtteranceHeard(speaker="m", text=f"hello {n}", at="2027-03-01T09:00Z"), new_id(), owner="m")]
            )
        writer.close()
        return min(self.home.log.glob("*.arrows"))
