"""The microphone and the loudspeaker, as one stream, so that what is heard stays in step with what is played."""

import queue
import time
from collections.abc import Iterator
from typing import Any, NamedTuple, Self

import numpy as np
import soxr

from max3.config.errors import MaxError
from max3.config.settings import Voice
from max3.perception.audio import RATE, Samples
from max3.perception.playback import Playback
from max3.perception.vad import FRAME

try:
    import sounddevice
except OSError:
    raise MaxError("PortAudio is missing. On Debian or Ubuntu, run `sudo apt install libportaudio2`.") from None

BLOCK_S, LATENCY_S = 0.02, 0.06  # both count towards the time that MAX takes to stop when it is interrupted
LOST_AFTER_S = 3


class DeviceError(MaxError):
    """It may come back."""


class Frame(NamedTuple):
    heard: Samples
    played: Samples
    time: float  # of its end, by `time.monotonic`


class Device(NamedTuple):
    name: str
    microphone: bool
    loudspeaker: bool


def devices() -> list[Device]:
    found = sounddevice.query_devices()
    return [Device(one["name"], one["max_input_channels"] > 0, one["max_output_channels"] > 0) for one in found]


def rescan() -> None:
    """PortAudio lists the devices only when it starts, and sounddevice has no public way to start it again."""
    sounddevice._terminate()
    sounddevice._initialize()


def _chosen(setting: str, name: str | None, kind: str) -> dict[str, Any]:
    try:
        return dict(sounddevice.query_devices(name, kind))
    except (ValueError, sounddevice.PortAudioError):
        what = f"no single {setting} called {name!r}" if name else f"no {setting}"
        raise DeviceError(f"There is {what}. Connect one, or set voice.{setting} from `max3 voice devices`.") from None


class Room:
    def __init__(self, settings: Voice) -> None:
        microphone = _chosen("microphone", settings.microphone, "input")
        loudspeaker = _chosen("loudspeaker", settings.loudspeaker, "output")
        self.playback = Playback(rate := int(microphone["default_samplerate"]))
        self._blocks: queue.SimpleQueue[tuple[Samples, float]] = queue.SimpleQueue()
        try:
            self._stream = sounddevice.Stream(
                samplerate=rate,
                blocksize=round(BLOCK_S * rate),
                device=(microphone["index"], loudspeaker["index"]),
                channels=1,
                latency=LATENCY_S,
                callback=self._exchange,
            )
            self._stream.start()
        except sounddevice.PortAudioError as error:
            remedy = "Close what is using them, or choose others from `max3 voice devices`"
            raise DeviceError(f"The microphone and loudspeaker don't open ({error.args[0]}). {remedy}.") from None

    def _exchange(self, heard: Samples, to_play: Samples, count: int, *_: object) -> None:
        to_play[:, 0] = self.playback.take(count)
        self._blocks.put((np.hstack([heard, to_play]), time.monotonic()))

    def frames(self) -> Iterator[Frame]:
        """Until the device is lost, which raises `DeviceError`."""
        resampler = soxr.ResampleStream(self.playback.rate, RATE, 2, quality="LQ")  # the better ones hold sound back
        both = np.zeros((0, 2), np.float32)
        while True:
            try:
                block, when = self._blocks.get(timeout=LOST_AFTER_S)
            except queue.Empty:
                raise DeviceError("The microphone or the loudspeaker has gone. Connect it again.") from None
            both = np.concatenate([both, resampler.resample_chunk(block)])
            while len(both) >= FRAME:
                (heard, played), both = np.ascontiguousarray(both[:FRAME].T), both[FRAME:]
                yield Frame(heard, played, when - len(both) / RATE)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.playback.clear()
        self._stream.close()
