"""Train a head for any phrase, from Piper's voices and whatever recordings are given.

Piper says the phrase in several tunes and accents, with near misses and sentences from WordNet. The takes are shifted
in pitch, strung together, and given echoes, noise, babble and a microphone's colour.
"""

import math
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from max3.config.errors import MaxError
from max3.perception.audio import RATE, read_audio
from max3.perception.piper_voices import voice_file
from max3.perception.vad import speech_spans
from max3.perception.wake.cast import FAMILIES, Speaker, Take
from max3.perception.wake.head import Head
from max3.perception.wake.lines import Script
from max3.perception.wake.phrase import checked
from max3.perception.wake.scenes import Takes, scene

T = TypeVar("T")
THREADS = 2
FEWEST_VOICES = 2  # from one, it would learn the voice
LONGEST_RECORDING_S, LONGEST_SAYING_S = 30, 3
RAMBLING = 1.7  # times the usual length: now and then a voice babbles
RECORDED_SHARE = 0.25  # of the sayings; with more, it would learn the voice and not the phrase


class Recipe(NamedTuple):
    families: Sequence[Sequence[str]] = FAMILIES
    blends: int = 5  # further speakers from the largest family
    sayings: int = 400  # these three are shared out among the speakers
    near_misses: int = 240
    talk: int = 360
    scenes: int = 600
    steps: int = 1500


def read_recording(path: str | Path) -> Take:
    samples = read_audio(path, LONGEST_RECORDING_S)
    if not (spans := speech_spans(samples)):
        raise MaxError(f"There is no speech in {path}. Record the phrase again, nearer the microphone.")
    start, end = spans[0][0], spans[-1][1]
    if end - start > LONGEST_SAYING_S * RATE:
        raise MaxError(f"{path} holds more than a wake phrase. Say it once in each recording, and nothing else.")
    cut = max(0, start - RATE // 4)
    return Take(samples[cut : end + RATE // 4], start - cut, end - cut)


def train(
    phrase: str, recordings: Sequence[Take], report: Callable[[str, float], None], recipe: Recipe | None = None
) -> Head:
    """`report` is told what is being done, and what share of the whole is finished."""
    phrase, recipe = checked(phrase), recipe or Recipe()
    cast, halt = _cast(recipe), threading.Event()
    counts = [math.ceil(total / len(cast)) for total in (recipe.sayings, recipe.near_misses, recipe.talk)]

    def each(doing: str, first: float, last: float, job: Callable[[int], T], count: int) -> list[T]:
        report(doing, first)
        pool, results = ThreadPoolExecutor(THREADS), []
        try:
            for result in pool.map(job, range(count)):
                results.append(result)
                report(doing, first + (last - first) * len(results) / count)
        except BaseException:
            halt.set()  # or Ctrl-C would wait for each speaker to finish
            raise
        finally:
            pool.shutdown(cancel_futures=True)
        return results

    said = each("Saying it in many voices", 0.01, 0.6, lambda n: _record(phrase, *cast[n], counts, n, halt), len(cast))
    sayings, near_misses, talk = ([take for takes in kind for take in takes] for kind in zip(*said, strict=True))
    usual = float(np.median([take.end - take.start for take in sayings]))
    sayings = [take for take in sayings if take.end - take.start < RAMBLING * usual]
    takes = _with_recordings(Takes(sayings, near_misses, talk), recordings)
    scenes = each("Adding rooms and noise", 0.6, 0.9, lambda n: scene(takes, np.random.default_rng(n)), recipe.scenes)
    report("Training", 0.9)
    from max3.perception.wake.fitting import fit  # torch takes seconds, which a refusal should not wait for

    return fit(phrase, usual / RATE, scenes, recipe.steps)


def _cast(recipe: Recipe) -> list[tuple[list[Path], list[float]]]:
    """For each speaker, the voices that it is made of, and their shares."""
    families = [files for family in recipe.families if (files := [*filter(None, map(_obtained, family))])]
    if sum(map(len, families)) < FEWEST_VOICES:
        raise MaxError("Too few of Piper's voices could be fetched to learn from. Run this again when online.")
    largest = max(families, key=len)
    shares = np.random.default_rng(0).dirichlet([1.5] * len(largest), recipe.blends if len(largest) > 1 else 0)
    return [([file], [1.0]) for family in families for file in family] + [(largest, [*each]) for each in shares]


def _obtained(voice: str) -> Path | None:
    try:
        return voice_file(voice)
    except MaxError:
        print(f"{voice} can't be fetched, so there is one voice fewer to learn from.", file=sys.stderr)
        return None


def _record(
    phrase: str, files: list[Path], shares: list[float], counts: list[int], seed: int, halt: threading.Event
) -> Takes:
    random = np.random.default_rng(seed)
    speaker, script = Speaker(files, shares, seed), Script(phrase, random)
    kinds = zip((script.saying, script.near_miss, script.talk), counts, strict=True)
    return Takes(*([speaker.say(line(), random) for _ in range(count) if not halt.is_set()] for line, count in kinds))


def _with_recordings(takes: Takes, recordings: Sequence[Take]) -> Takes:
    """Played backwards or cut short they are near misses, so that the voice alone won't do."""
    if not recordings:
        return takes
    copies = max(1, round(RECORDED_SHARE * len(takes.sayings) / len(recordings)))
    pieces = [
        piece
        for samples, start, end in recordings
        for piece in (samples[start:end][::-1], samples[: (start + end) // 2], samples[(start + end) // 2 :])
    ]
    misses = [Take(piece, 0, len(piece)) for piece in pieces] * max(1, copies // 6)
    return Takes([*takes.sayings, *[*recordings] * copies], [*takes.near_misses, *misses], takes.talk)
