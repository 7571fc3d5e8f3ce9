"""Sound as every engine takes it: mono float32 in [-1, 1], at 16 kHz unless it says otherwise."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import soundfile
import soxr

from max3.config.errors import MaxError

RATE = 16_000
LONGEST_FILE_S = 3600
AUDIBLE_ENERGY = 0.02  # of a frame of 32 ms: 44 dB below full scale
Samples = npt.NDArray[np.float32]


class Sound(NamedTuple):
    samples: Samples
    rate: int

    def at(self, rate: int = RATE) -> Samples:
        return self.samples if rate == self.rate else np.asarray(soxr.resample(self.samples, self.rate, rate))


def silence(seconds: float, rate: int = RATE) -> Samples:
    return np.zeros(round(seconds * rate), np.float32)


def energy(sound: Samples) -> float:
    return float(sound @ sound)


def to_pcm(samples: Samples) -> npt.NDArray[np.int16]:
    return (np.clip(samples, -1, 1) * 32767).astype(np.int16)


def read_audio(path: str | Path, longest_s: float = LONGEST_FILE_S) -> Samples:
    """WAV, FLAC, MP3, Ogg and whatever else libsndfile reads, at any rate and with any number of channels."""
    with Path(path).expanduser().open("rb") as stream:
        try:
            with soundfile.SoundFile(stream) as file:
                if file.frames > longest_s * file.samplerate:
                    raise MaxError(f"{path} is longer than {longest_s:g} seconds. Give a shorter recording.")
                channels, rate = file.read(dtype="float32", always_2d=True), file.samplerate
        except soundfile.LibsndfileError:
            raise MaxError(f"{path} is not audio that MAX can read. Give a WAV, FLAC, MP3 or Ogg file.") from None
    return Sound(np.nan_to_num(channels, posinf=0, neginf=0).mean(axis=1), rate).at()


def write_wav(path: Path, sound: Sound) -> None:
    """Only ever for MAX's own voice."""
    with path.open("wb") as stream:
        soundfile.write(stream, to_pcm(sound.samples), sound.rate, format="WAV")
