"""How often the wake word is heard, and how often wrongly.

    python -m benchmarks.wake voices NOISE [--phrase P]     synthetic voices that no head is trained on, in real noise
    python -m benchmarks.wake said PATH... [--phrase P]     recordings that each hold the phrase once
    python -m benchmarks.wake unsaid PATH... [--phrase P]   recordings that don't hold it

A PATH is a recording or a folder of them. `voices` needs the espeak-ng program.
"""

import argparse
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

from max3.config.extras import require_extra
from max3.config.settings import Settings

PIPER = "en_GB-cori-high"
ESPEAK = ("en-us", "en-us+f3", "en-gb+m3", "en-gb-x-rp+f2", "en-gb-scotland", "en-029+f4")
SNRS_DB = (20, 10, 5)
SAYINGS = ("{}.", "{}!", "{}?", "{} what time is it", "{}, add milk to the list.", "Okay, {}.")
# For "hey max".
NEAR_MISSES = (
    *("Max.", "Hey.", "Hey Mike.", "Relax.", "Hey Alex.", "The tax.", "I gave Max a book.", "Hey Maxine."),
    *("Hey Mark.", "Hey Jack.", "Pay my tax.", "He makes tea.", "Hey man."),
)


def recordings(paths):
    found = [file for path in paths for file in (sorted(path.rglob("*")) if path.is_dir() else [path])]
    return [file for file in found if file.suffix in (".wav", ".flac", ".mp3", ".ogg", ".opus")]


def speakers():
    from max3.perception.audio import Sound, read_audio
    from max3.perception.piper_voices import load_voice

    voice = load_voice(PIPER, threads=1)

    def piper(text):
        chunks = list(voice.synthesize(text))
        return Sound(np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate).at()

    def espeak(name, text):
        with tempfile.NamedTemporaryFile(suffix=".wav") as file:
            subprocess.run(["espeak-ng", "-v", name, "-s", "150", "-w", file.name, text], check=True)
            return read_audio(file.name)

    return [("piper", piper)] * 3 + [("espeak-ng", lambda text, name=name: espeak(name, text)) for name in ESPEAK]


def in_noise(speech, noise, snr_db, random):
    level = np.sqrt(np.mean(speech[abs(speech) > 0.02 * abs(speech).max()] ** 2))
    padded = np.pad(speech / level, 16_000)
    noise = np.resize(np.roll(noise, random.integers(len(noise))), len(padded))
    return (0.05 * (padded + noise / noise.std() / 10 ** (snr_db / 20))).astype(np.float32)


def voices(wake, phrase, noises):
    random, heard, tried, wrong = np.random.default_rng(0), Counter(), Counter(), Counter()
    cast = speakers()

    def count(speech, snr_db):
        return wake.count(in_noise(speech, noises[random.integers(len(noises))], snr_db, random))

    for engine, say in cast:
        for speech in (say(saying.format(phrase)) for saying in SAYINGS):
            for snr_db in SNRS_DB:
                tried[engine, snr_db] += 1
                heard[engine, snr_db] += count(speech, snr_db) == 1
        wrong.update(text for text in NEAR_MISSES if phrase == "hey max" and count(say(text), SNRS_DB[0]))
    for engine, snr_db in tried:
        print(f"{engine} at {snr_db} dB: {heard[engine, snr_db]} of {tried[engine, snr_db]}")
    print(f"Heard exactly once: {heard.total()} of {tried.total()} ({heard.total() / tried.total():.1%})")
    if phrase == "hey max":
        print(f"Near misses that woke it: {wrong.total()} of {len(cast) * len(NEAR_MISSES)} {dict(wrong)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("voices", "said", "unsaid"))
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--phrase", default="hey max")
    arguments = parser.parse_args()
    require_extra("voice")
    from max3.perception.audio import RATE, read_audio
    from max3.perception.transcriber import Transcriber
    from max3.perception.wake import WakeWord

    wake = WakeWord(arguments.phrase, Transcriber(Settings()))
    clips = {file: read_audio(file) for file in recordings(arguments.paths)}
    if arguments.what == "voices":
        voices(wake, arguments.phrase, list(clips.values()))
        return
    began = time.process_time()
    counts = {file: wake.count(audio) for file, audio in clips.items()}
    seconds, cpu_s = sum(map(len, clips.values())) / RATE, time.process_time() - began
    if arguments.what == "said":
        found = Counter(counts.values())
        print(f"Heard once in {found[1]} of {len(counts)} recordings, and not at all in {found[0]}")
    else:
        print(f"{sum(counts.values())} false wakes in {seconds / 60:.1f} minutes, in {len(counts)} recordings")
        print(f"{cpu_s / seconds:.1%} of a core", *(file for file, count in counts.items() if count), sep="\n")


if __name__ == "__main__":
    main()
