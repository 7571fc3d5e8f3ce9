"""A recording as Whisper hears it best: at one level, and in pieces that are mostly speech."""

from collections.abc import Iterator

import numpy as np

from max3.perception.audio import RATE, Samples
from max3.perception.vad import FRAME, MARGIN_S, speech_spans

LONGEST_PIECE_S, LONGEST_PAUSE_S = 24, 1.0  # Whisper may take a longer pause for the end
LOUD, MOST_GAIN = 0.5, 300  # the level that recordings are brought to, since the VAD misses quiet speech


def levelled(audio: Samples) -> Samples:
    """By its loudest frames but a few, so that a click doesn't count."""
    if len(audio) < FRAME:
        return audio
    audio = np.nan_to_num(audio, posinf=0, neginf=0)
    audio = audio - audio.mean()
    peaks = np.sort(np.abs(audio[: len(audio) // FRAME * FRAME]).reshape(-1, FRAME).max(axis=1))
    return np.asarray(np.clip(audio * (LOUD / max(float(peaks[-4:][0]), LOUD / MOST_GAIN)), -1, 1), np.float32)


def pieces(audio: Samples) -> Iterator[Samples]:
    """The speech without its long pauses, in pieces that each fit Whisper's window."""
    margin, pause, longest = (round(seconds * RATE) for seconds in (MARGIN_S, LONGEST_PAUSE_S, LONGEST_PIECE_S))
    kept = np.zeros(len(audio), bool)
    spans = speech_spans(audio)
    for (start, end), (following, _) in zip(spans, [*spans[1:], (0, 0)], strict=False):
        kept[max(0, start - margin) : max(end + margin, min(following, end + pause))] = True
    speech = audio[kept]
    while len(speech) > longest:
        loudness = np.square(speech[longest // 2 : longest]).reshape(-1, RATE // 100).mean(axis=1)
        lulls = np.convolve(loudness, np.hanning(41), "valid")  # over 0.4 s: the hush inside a word is shorter
        cut = longest // 2 + (int(lulls.argmin()) + 20) * (RATE // 100)
        yield speech[:cut]
        speech = speech[cut:]
    if len(speech):
        yield speech
