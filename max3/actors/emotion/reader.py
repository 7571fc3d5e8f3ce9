"""From a text to its feeling, by the shipped nets and, for one person, by what they have taught them."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from max3.actors.emotion.features import Features
from max3.actors.emotion.nets import FOLDER, chances
from max3.actors.emotion.report import Reading
from max3.actors.emotion.shades import LABELS, PLUTCHIK, SHADES
from max3.actors.emotion.wording import LONGEST, Wording
from max3.language.embedder import Embed
from max3.learning.adapting import Adapted, Told
from max3.learning.predictor import Predictor

# The cosine at which a correction begins to count. Unrelated sentences are near 0.1, and paraphrases above 0.6.
REACH = {"meaning": 0.5, "words": 0.3}
# Valence is a blend, since news with no word of feeling is pleasant or not, and VADER knows rarer words than the nets.
OF_SHADES, OF_VADER, OF_NEWS = 0.6, 0.2, 0.2
NEWS = {"good": 1.0, "plain": 0.0, "tired": -0.4}  # the valence of an occasion. Any other's is -1
STRONG = 0.75  # the intensity of a sure feeling that no word of degree qualifies


class Seen(NamedTuple):
    wording: Wording
    vector: np.ndarray
    cue: np.ndarray


class Reader:
    def __init__(self, embed: Embed | None) -> None:
        self._features = Features.load(FOLDER / "features.npz")
        self._embed = embed if embed and self._features.suits(embed) else None
        self._basis: Literal["meaning", "words"] = "meaning" if self._embed else "words"
        self._net, self._news = (Predictor.load(FOLDER / f"{net}-by-{self._basis}") for net in ("shades", "occasions"))
        self._names = self._net.names("feelings")
        shades = [SHADES[name] for name in self._names]
        self._grouping = np.array([[shade.label == label for label in LABELS] for shade in shades], float)
        self._wheel = np.array([[petal in shade.wheel.split() for petal in PLUTCHIK] for shade in shades], float)
        self._values = np.array([(shade.valence, shade.arousal) for shade in shades])
        self._leaning = np.exp(json.loads((FOLDER / "leanings.json").read_text("utf-8"))[self._basis])

    def see(self, text: str) -> Seen:
        wording, embedding = Wording.of(text), self._embed(text[:LONGEST]) if self._embed else None
        cue = wording.sketch() if embedding is None else embedding
        return Seen(wording, self._features.of(wording, embedding), cue)

    def taught(self, corrections: Sequence[tuple[Seen, str]]) -> Adapted:
        """The oldest first."""
        told = [Told(seen.vector, seen.cue, shade) for seen, shade in corrections]
        return Adapted(self._net, told, REACH[self._basis])

    def occasions(self, seen: Seen) -> dict[str, float]:
        return dict(zip(self._news.names("feelings"), chances(self._news, seen.vector).tolist(), strict=True))

    def read(self, seen: Seen, own: Adapted | None = None) -> Reading:
        shares = chances(self._net, seen.vector)
        usual = self._shade(shares)
        if own and own.activity(seen.cue).any():
            shares = chances(own.net, own.extended(seen.vector, seen.cue))
        shade, (valence, arousal), degree = self._shade(shares), shares @ self._values, seen.wording.degree
        if shade == usual:  # or else the person knows better
            news = sum(chance * NEWS.get(occasion, -1) for occasion, chance in self.occasions(seen).items())
            valence = OF_SHADES * valence + OF_VADER * seen.wording.sentiment + OF_NEWS * news
        label, felt = SHADES[shade].label, 1 - shares[self._names.index("neutral")]
        wheel = zip(PLUTCHIK, shares @ self._wheel, strict=True)
        return Reading(
            label=label,
            valence=_within(valence * degree**0.5, -1),
            arousal=_within(arousal * degree**0.5),
            intensity=_within(STRONG * felt * degree),
            confidence=_within((shares @ self._grouping)[LABELS.index(label)]),
            shade=shade,
            plutchik={petal: _within(share) for petal, share in wheel},
            corrected=shade != usual,
            basis=self._basis,
        )

    def _shade(self, shares: np.ndarray) -> str:
        label = (shares @ self._grouping * self._leaning).argmax()
        return self._names[int((shares * self._grouping[:, label]).argmax())]


def _within(value: float, lowest: float = 0) -> float:
    return round(float(np.clip(value, lowest, 1)), 3)
