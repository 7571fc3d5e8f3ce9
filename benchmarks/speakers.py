"""How often members are recognised by voice, and how often anybody is taken for somebody else.

    python -m benchmarks.speakers VOICES [--encoder resemblyzer] [--noise FOLDER] [--strangers FOLDER]

VOICES has a folder of recordings for each person. Their first few enrol them, and their later half is heard. Every
choice of who is enrolled is tried, and the others are then strangers, so trials outnumber recordings many times over.
"""

import argparse
import io
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, permutations
from pathlib import Path
from unittest.mock import patch

import numpy as np

from max3.config.extras import require_extra
from max3.config.settings import Settings

require_extra("voice")

import soundfile  # noqa: E402

from max3.perception.audio import RATE, Samples, Sound, read_audio  # noqa: E402
from max3.perception.speakers import Encoder, Prints, enrolment, identify, load_encoder, matching  # noqa: E402
from max3.perception.speakers.encoder import speech_in  # noqa: E402

Heard = list[tuple[str, Samples]]  # whose each clip is
CROPS_S = (0.6, 1, 1.5, 2, 3)


def remembering(work: Callable[[Samples], Samples]) -> Callable[[Samples], Samples]:
    """Each clip is heard in dozens of households."""
    cached = cache(lambda data: work(np.frombuffer(data, np.float32)))
    return lambda samples: cached(samples.tobytes())


def recordings(folder: Path) -> list[Samples]:
    return [read_audio(path) for path in sorted(folder.iterdir()) if path.suffix in (".flac", ".wav", ".mp3", ".ogg")]


def as_mp3(clip: Samples) -> Samples:
    soundfile.write(stream := io.BytesIO(), clip, RATE, format="MP3")
    return soundfile.read(io.BytesIO(stream.getvalue()), dtype="float32")[0]


def conditions(heard: Heard, noises: list[Samples]) -> Iterator[tuple[str, Heard]]:
    random = np.random.default_rng(0)

    def crop(clip: Samples, seconds: float) -> Samples:
        speech, size = speech_in(clip), round(seconds * RATE)
        return speech[random.integers(max(1, len(speech) - size)) :][:size]

    def noisy(clip: Samples, decibels: int) -> Samples:
        noise = np.resize(np.roll(noises[random.integers(len(noises))], random.integers(5 * RATE)), len(clip))
        return clip + noise * float(clip.std() / noise.std() * 10 ** (-decibels / 20))

    yield "whole clips", heard
    for seconds in CROPS_S:
        yield f"{seconds} s of speech", [(name, crop(clip, seconds)) for name, clip in heard]
    short = [(name, crop(clip, 3)) for name, clip in heard]
    yield "3 s at 8 kHz", [(name, Sound(Sound(clip, RATE).at(8000), 8000).at()) for name, clip in short]
    yield "3 s as MP3", [(name, as_mp3(clip)) for name, clip in short]
    for decibels in (20, 10) if noises else ():
        yield f"3 s, noise {decibels} dB below", [(name, noisy(clip, decibels)) for name, clip in short]


def tally(encoder: Encoder, heard: Heard, prints: Prints, members: int) -> str:
    counts: Counter[str] = Counter()
    for household in combinations(prints, members):
        for name, clip in heard:
            speaker = identify(encoder, clip, {member: prints[member] for member in household}).speaker
            counts.update(own=name in household, right=speaker == name, wrong=speaker not in (name, None), all=1)
    return f"{counts['right'] / counts['own']:4.0%} recognised, {counts['wrong']} of {counts['all']} mistaken"


def handed_over(encoder: Encoder, heard: Heard, prints: Prints, seconds: float) -> str:
    """A member speaks for three seconds, and a stranger finishes."""
    speech = {name: speech_in(clip) for name, clip in heard}
    given = [
        identify(encoder, np.r_[speech[one][: 3 * RATE], speech[other][: round(seconds * RATE)]], {one: prints[one]})
        for one, other in permutations(speech, 2)
    ]
    return f"{sum(bool(verdict.speaker) for verdict in given)} of {len(given)} given to the member"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("voices", type=Path)
    parser.add_argument("--encoder", choices=("ecapa", "resemblyzer"), default="ecapa")
    parser.add_argument("--enrol", type=int, nargs="+", default=[3], help="how many recordings enrol each member")
    parser.add_argument("--noise", type=Path, help="a folder of noises")
    parser.add_argument("--strangers", type=Path, help="a folder of recordings of yet other people")
    given = parser.parse_args()
    encoder = load_encoder(Settings(voice={"speaker_encoder": given.encoder}))
    voices = {folder.name: recordings(folder) for folder in sorted(given.voices.iterdir()) if folder.is_dir()}
    heard = [(name, clip) for name, clips in voices.items() for clip in clips[max(len(clips) // 2, *given.enrol) :]]
    enrolled = {
        count: {name: enrolment(encoder, dict(enumerate(clips[:count])), {}, ()) for name, clips in voices.items()}
        for count in given.enrol
    }
    prints, began = enrolled[given.enrol[0]], time.process_time()
    for _, clip in heard:
        identify(encoder, clip[: 3 * RATE], prints)
    print(f"{len(heard)} clips; {(time.process_time() - began) / len(heard) * 1000:.0f} ms of CPU for 3 s of each")
    encoder.embed = remembering(encoder.embed)
    with patch.object(matching, "speech_in", remembering(speech_in)):
        for condition, clips in conditions(heard, recordings(given.noise) if given.noise else []):
            for count, each in enrolled.items():
                results = (f"{size} enrolled: {tally(encoder, clips, each, size)}" for size in (1, min(4, len(each))))
                print(f"{condition:24} from {count} clips", *results, sep=" | ")
    for seconds in (1, 2):
        print(f"a stranger says the last {seconds} s: {handed_over(encoder, heard, prints, seconds)}")
    if given.strangers:
        taken = [identify(encoder, clip, prints).speaker for clip in recordings(given.strangers)]
        print(f"other strangers: {sum(map(bool, taken))} of {len(taken)} taken for a member")


if __name__ == "__main__":
    main()
