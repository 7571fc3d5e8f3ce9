"""Find the themes that a text is about, and how much more it is like a dilemma than like an everyday question."""

from typing import NamedTuple

import numpy as np

from max3.actors.morality.framing import Framed, plainly
from max3.actors.morality.lenses import listed, read
from max3.actors.morality.report import Matter
from max3.actors.morality.space import Space
from max3.actors.morality.themes import places, themes
from max3.language.templates import Said

CENTRE_SHARE = 0.5  # of a theme's likeness. The rest is its nearest case's, which alone would be too easily fooled
CUE_BONUS, MOST_CUES = 0.06, 2  # a cue settles a near tie, and can't outweigh the meaning
# These were chosen on the benchmark's tuning set, where they put the line between its two halves at zero.
RIDGE, THEME_PULL, PLAIN_PULL, LINE = 4.0, 4.0, 2.0, 1.1
MOST_THEMES = 3
RIVAL, SIDE_ISSUE = 0.04, 0.14  # a further theme counts if it is this near the first: by likeness alone, or with a cue
SHORTEST_SENTENCE, MOST_SENTENCES = 4, 6  # words, and how many of a story's last are also read alone


class Finding(NamedTuple):
    matters: tuple[Matter, ...]  # the likeliest first
    gravity: float  # above zero it is more like the casebook's dilemmas than its everyday questions
    despair: float  # its likeness to words of self-harm, if they are the nearest of all
    vector: np.ndarray
    peril: tuple[float, str]  # likewise for abuse, with its kind


def _perils() -> list[tuple[str, str]]:
    return [(kind, case) for kind, cases in read("plain")["perils"].items() for case in listed(cases)]


def texts() -> list[str]:
    """The themes' cases, the everyday ones, those of despair and those of peril, in that order."""
    cases = [case.text for theme in themes() for case in theme.cases]
    return [*cases, *listed(read("plain")["cases"]), *listed(read("plain")["despair"]), *(c for _, c in _perils())]


class Casebook:
    def __init__(self, space: Space) -> None:
        self._space, self._rows = space, space.table(texts())
        ends = np.cumsum([len(theme.cases) for theme in themes()])
        self._spans = [slice(end - len(theme.cases), end) for theme, end in zip(themes(), ends, strict=True)]
        self._plain = slice(ends[-1], ends[-1] + len(listed(read("plain")["cases"])))
        self._perils = dict(enumerate((kind for kind, _ in _perils()), len(self._rows) - len(_perils())))
        centres = np.stack([self._rows[span].sum(axis=0) for span in self._spans])
        self._centres = centres / np.linalg.norm(centres, axis=1, keepdims=True)
        self._boundary = _boundary(self._rows[: self._plain.start], self._rows[self._plain])

    def find(self, framed: Framed) -> Finding:
        """A story is read whole, and also sentence by sentence, as its point may be in only one."""
        parts = [part for part in framed.sentences if len(part) >= SHORTEST_SENTENCE][-MOST_SENTENCES:]
        readings = [framed.words, *(parts if len(framed.sentences) > 1 else ())]
        vectors = np.stack([self._space.embed(plainly(words)) for words in readings])
        near = vectors @ self._rows.T
        nearest = np.stack([near[:, span].max(axis=1) for span in self._spans], axis=1)
        cued = CUE_BONUS * np.array([min(len(places(theme.cues, framed.words)), MOST_CUES) for theme in themes()])
        each = (1 - CENTRE_SHARE) * nearest + CENTRE_SHARE * vectors @ self._centres.T + cued
        pull = THEME_PULL * each.max(axis=1) - PLAIN_PULL * near[:, self._plain].max(axis=1)
        gravity, likeness = _blended(vectors @ self._boundary[:-1] + self._boundary[-1] + pull - LINE), _blended(each)
        lowest = np.where(cued, likeness.max() - SIDE_ISSUE, max(likeness.max() - RIVAL, self._space.close - RIVAL))
        first, *rest = np.argsort(-likeness)
        matters = tuple(
            Matter(
                theme=themes()[n].key,
                act=themes()[n].act,
                likeness=round(float(likeness[n]), 3),
                is_reversed=self._is_reversed(n, framed, vectors[0]),
            )
            for n in [first, *(n for n in rest if likeness[n] >= lowest[n])][:MOST_THEMES]
        )
        grave = [
            (float(row.max()), self._perils.get(int(row.argmax()))) for row in near if row.argmax() >= self._plain.stop
        ]
        despair = max((nearness for nearness, kind in grave if not kind), default=0)
        peril = max(((nearness, kind) for nearness, kind in grave if kind), default=(0, ""))
        return Finding(matters, float(gravity), despair, vectors[0], peril)

    def _is_reversed(self, number: int, framed: Framed, vector: np.ndarray) -> bool:
        """Embeddings half see negation. So the negators are counted, and the rest goes the way of its nearest case."""
        theme, words = themes()[number], framed.asked if len(framed.asked) > 1 else framed.words
        if negators := theme.negators(words):
            vector = self._space.embed(plainly(tuple(word for n, word in enumerate(words) if n not in negators)))
        case = theme.cases[int(np.argmax(self._rows[self._spans[number]] @ vector))]
        return (case.is_opposite + len(negators) + len(theme.negators(Said.of(case.text).words))) % 2 == 1


def _blended(readings: np.ndarray) -> np.ndarray:
    """The whole text's value, raised halfway to the highest of any sentence."""
    return np.asarray((readings[0] + readings.max(axis=0)) / 2)


def _boundary(grave: np.ndarray, plain: np.ndarray) -> np.ndarray:
    """Ridge regression on to 1 and -1, with the two sides weighing the same. The last number is its bias."""
    rows = np.pad(np.concatenate([grave, plain]), ((0, 0), (0, 1)), constant_values=1)
    sides = np.repeat([1.0, -1.0], [len(grave), len(plain)])
    weighted = rows.T * np.where(sides > 0, 1, len(grave) / len(plain))
    return np.asarray(np.linalg.solve(weighted @ rows + RIDGE * np.eye(rows.shape[1]), weighted @ sides))
