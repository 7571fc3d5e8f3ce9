"""What the net says."""

from typing import NamedTuple

Triple = tuple[str, str, str]


class Candidate(NamedTuple):
    name: str
    goodness: float  # layer 1's, as a log probability
    probability: float  # calibrated on examples that the net had not learned


class Prediction(NamedTuple):
    candidates: tuple[Candidate, ...]  # the best first
    margin: float = 0.0  # between the probabilities of the best two

    @property
    def probability(self) -> float:
        """That the best candidate is right."""
        return self.candidates[0].probability if self.candidates else 0.0


class Path(NamedTuple):
    facts: tuple[Triple, ...]  # each as it was learned, in order from the subject to the object
    weight: float  # the goodness that paths of this kind add, in layer 2


class Explanation(NamedTuple):
    paths: tuple[Path, ...]  # the weightiest first
    precedents: tuple[tuple[str, ...], ...]  # the known examples with this answer that are most like the question


class Neighbour(NamedTuple):
    name: str
    similarity: float  # the cosine


class Scores(NamedTuple):
    """Filtered, with ties averaged, and over both directions for triples."""

    queries: int
    mrr: float
    hits1: float
    hits10: float
    calibration_error: float  # the expected gap between the best candidate's probability and its being right
