"""One utterance's audio, as a peer sends it. It is only ever in memory."""

import io

import soundfile
from pydantic import Field, StrictInt
from wyoming.audio import AudioChunk

from max3.actors.requests import Request
from max3.config.errors import MaxError
from max3.perception.audio import Samples, Sound, silence

LONGEST_S = 60  # nobody says a command that long
LARGEST = 32 << 20  # bytes: a minute of 32-bit stereo at 48 kHz fits
ENCODINGS = {1: "PCM_U8", 2: "PCM_16", 3: "PCM_24", 4: "PCM_32"}  # by width, as in a WAV file


class Format(Request):
    rate: StrictInt = Field(ge=1000, le=384_000)
    width: StrictInt = Field(ge=min(ENCODINGS), le=max(ENCODINGS))
    channels: StrictInt = Field(ge=1, le=64)


class Recording:
    def __init__(self) -> None:
        self._format: Format | None = None
        self._bytes = bytearray()  # a chunk may end in the middle of a sample

    def add(self, chunk: AudioChunk) -> None:
        given = Format.parse({"rate": chunk.rate, "width": chunk.width, "channels": chunk.channels})
        if self._format not in (None, given):
            raise MaxError("The audio's format changed in the middle of an utterance. Keep to one.")
        self._format = given
        self._bytes += chunk.audio
        if len(self._bytes) > min(LARGEST, LONGEST_S * given.rate * given.width * given.channels):
            raise MaxError(f"The audio is over {LONGEST_S} seconds or {LARGEST >> 20} MB. Send less at a time.")

    def samples(self) -> Samples:
        if not self._format:
            return silence(0)
        rate, encoding = self._format.rate, ENCODINGS[self._format.width]
        with soundfile.SoundFile(
            io.BytesIO(self._bytes), "r", rate, self._format.channels, encoding, "LITTLE", "RAW"
        ) as file:
            return Sound(file.read(dtype="float32", always_2d=True).mean(axis=1), rate).at()
