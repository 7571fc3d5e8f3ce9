"""A private PulseAudio whose null sink is a room: MAX's microphone hears all that is played in it, MAX included.

A person speaks on the left channel alone, and MAX on both, so a recording of the room tells them apart to the sample.
"""

import os
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import numpy as np

from tests.interfaces.place import eventually

RATE = 16_000
FORMAT = ["--format=float32le", f"--rate={RATE}", "--channels=2", "--latency-msec=30", "--raw"]
AUDIBLE = 0.01


def hurry(process):
    """Sound won't wait for the tests that run beside it. Only root may do this."""
    with suppress(PermissionError):
        os.setpriority(os.PRIO_PROCESS, process.pid, -10)


def lines_of(stream):
    """A list that grows as the lines arrive."""
    lines = []
    threading.Thread(target=lambda: [lines.append(line) for line in stream], daemon=True).start()
    return lines


class Room:
    def __init__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="room")  # a socket's path must be short
        self._socket = Path(self._folder.name) / "socket"
        self.env = {"PULSE_SERVER": f"unix:{self._socket}", "PULSE_SINK": "room", "PULSE_SOURCE": "room.monitor"}
        self._own = os.environ | self.env | dict.fromkeys(("HOME", "XDG_RUNTIME_DIR"), self._folder.name)
        self.env["MAX3_VOICE__MICROPHONE"] = self.env["MAX3_VOICE__LOUDSPEAKER"] = "pulse"
        self._recorded = bytearray()
        self.plug()

    def plug(self):
        modules = [
            "module-null-sink sink_name=room format=float32le rate=48000 channels=2",
            f"module-native-protocol-unix auth-anonymous=1 socket={self._socket}",
        ]
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", *(f"--load={m}" for m in modules)]
        self._server = subprocess.Popen(command, env=self._own, stderr=subprocess.DEVNULL)
        hurry(self._server)
        eventually(self._socket.exists)
        self._recorder = subprocess.Popen(["parec", *FORMAT], env=self._own, stdout=subprocess.PIPE)
        hurry(self._recorder)
        self._recording = threading.Thread(target=self._record, daemon=True)
        self._recording.start()
        plugged = self.now
        eventually(lambda: self.now > plugged)

    def unplug(self):
        for process in (self._recorder, self._server):
            process.kill()
            process.wait()
        self._recording.join()
        self._socket.unlink(missing_ok=True)

    def _record(self):
        with self._recorder.stdout as stream:
            while len(chunk := stream.read(1280)) == 1280:
                self._recorded += chunk

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()
        self._folder.cleanup()

    @property
    def now(self):
        """In seconds of the recording."""
        return len(self._recorded) / 8 / RATE

    def say(self, speech):
        """Returns when it began and ended."""
        began, stereo = self.now, np.stack([2 * speech, 0 * speech], axis=1)  # a mono microphone halves it again
        with subprocess.Popen(["pacat", *FORMAT], env=self._own, stdin=subprocess.PIPE) as player:
            hurry(player)
            player.stdin.write(stereo.astype("<f4").tobytes())
        ended = max(self.now, began + len(speech) / RATE)
        eventually(lambda: self.now > ended + 0.1)  # the recording may be behind
        left, right = self._since(began).T
        audible = np.flatnonzero(np.abs(left - right) > 2 * AUDIBLE)
        return began + audible[0] / RATE, began + audible[-1] / RATE

    def from_max(self, since):
        return self._since(since)[:, 1].copy()

    def sounded(self, since):
        """The moments at which MAX was audible."""
        return since + np.flatnonzero(np.abs(self.from_max(since)) > AUDIBLE) / RATE

    def await_reply(self, since, quiet_s=0.9):
        """When MAX began to speak, once it has finished."""
        eventually(lambda: len(times := self.sounded(since)) and self.now - times[-1] > quiet_s)
        return self.sounded(since)[0]

    def _since(self, moment):
        return np.frombuffer(bytes(self._recorded[8 * round(moment * RATE) :]), "<f4").reshape(-1, 2)
