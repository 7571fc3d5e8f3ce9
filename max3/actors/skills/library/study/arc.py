"""How each chapter feels, by the reader that MAX has for what people say to it."""

from collections import Counter, defaultdict
from statistics import fmean

from max3.actors.emotion.reader import Reader
from max3.actors.emotion.report import Reading
from max3.actors.skills.library.study.passages import Passage, sentences
from max3.events.books import Mood

PIECE = 30  # words: the reader learned from short messages
MOST_PIECES = 4000  # a longer book is sampled evenly, so that none takes more than some seconds
NEUTRAL = "neutral"


def arc_of(passages: list[Passage], titles: list[str], salience: dict[int, float]) -> list[Mood]:
    pieces: dict[int, list[list[str]]] = defaultdict(lambda: [[]])
    for passage in passages:
        for sentence in sentences(passage.text):
            own = pieces[passage.chapter]
            own.extend([[]] if len(own[-1]) >= PIECE else [])
            own[-1].extend(sentence.split())
    reader, share = Reader(None), MOST_PIECES // len(pieces)  # by words alone: the embedding model is ten times slower
    readings: dict[int, list[Reading]] = {}
    for chapter, own in pieces.items():
        count = len(own) if sum(map(len, pieces.values())) <= MOST_PIECES else min(len(own), share)
        readings[chapter] = [reader.read(reader.see(" ".join(own[n * len(own) // count]))) for n in range(count)]
    usual, moods = _shares([each for own in readings.values() for each in own]), []
    for chapter, read in readings.items():
        shares = _shares(read)
        mood = Mood(
            chapter=chapter,
            title=titles[chapter - 1],
            words=sum(map(len, pieces[chapter])),
            valence=round(fmean(each.valence for each in read), 3),
            arousal=round(fmean(each.arousal for each in read), 3),
            feeling=max(shares, key=lambda label: shares[label] - usual[label], default=NEUTRAL),
            feelings=shares,
            moral_salience=salience.get(chapter, 0.0),
        )
        moods.append(mood)
    return moods


def _shares(readings: list[Reading]) -> dict[str, float]:
    counts = Counter(each.label for each in readings if each.label != NEUTRAL)
    return {label: round(count / len(readings), 3) for label, count in counts.most_common()}
