"""`max3 listen`: keep the loop fed from a device, whatever happens to it."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from max3.events.household import GUEST
from max3.interfaces.client import Resident
from max3.interfaces.voice import engines
from max3.interfaces.voice.loop import Loop
from max3.interfaces.voice.speaking import Display, Speaking
from max3.perception.devices import DeviceError, Room, rescan

POLL_S, RETRY_S = 1, 2
SETTLING = 30  # frames, in which the two streams fall into step
# Managers load much at their first use. A guest's turns leave no trace.
WARM_UP = ("What time is it in Paris?", "What is a mile in metres?", "Where is Paris?")


class Listener:
    def __init__(self, resident: Resident, user: str | None, display: Display) -> None:
        self._resident, self._settings, self._tell = resident, resident.settings.voice, display.note
        with Room(self._settings):  # with no device, say so before the wait for the engines
            pass
        self._tell("Loading…")
        self._ear, mouth, wake = engines.load(resident, user, display.note)
        assert wake
        self._wake, self._threshold = wake, wake.threshold
        self._speaking, self._thread = Speaking(resident, mouth, display), ThreadPoolExecutor(1)
        self._loop: Loop | None = None
        for question in WARM_UP:
            resident.ask(question, user=GUEST, aloud=True)

    def run(self) -> None:
        """For ever."""
        threading.Thread(target=self._poll, daemon=True).start()
        is_first, is_reported = True, False
        while True:
            try:
                with Room(self._settings) as room:
                    is_reported = False
                    self._listen(room, is_first)
            except DeviceError as error:
                if not is_reported:
                    self._tell(f"{error} MAX will keep trying.")
                self._loop, is_first, is_reported = None, False, True
                time.sleep(RETRY_S)
                rescan()

    def _listen(self, room: Room, is_first: bool) -> None:
        self._speaking.playback, self._wake.threshold = room.playback, self._threshold
        loop = Loop(self._resident, self._ear, self._wake, self._speaking, self._thread)
        for count, frame in enumerate(room.frames()):
            if count < SETTLING:
                continue
            if count == SETTLING:
                self._speaking.greet(in_words=is_first)
            loop.hear(*frame)
            if not self._loop and not self._speaking.is_busy:
                self._loop = loop
                self._tell(f"Listening for “{self._settings.wake_phrase}”. Ctrl-C stops it.")

    def _poll(self) -> None:
        """Only while there is a room, as a timer counts as delivered once it is collected."""
        while True:
            time.sleep(POLL_S)
            if loop := self._loop:
                with suppress(Exception):  # the next turn will say what is wrong
                    self._speaking.collect()
                    loop.set_thresholds(self._resident.voice.wake_thresholds())
