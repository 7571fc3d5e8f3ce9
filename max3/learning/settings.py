"""How a net is sized and trained."""

from typing import Self

from pydantic import Field

from max3.events.registry import Record

SMALL = 1000  # symbols
KNOBS = {"rate": 1.6, "penalty": 1.8, "width": 2, "epochs": 1.5}  # and the factor between neighbours
WIDEST_TUNED, LONGEST_TUNED = 512, 60


class Settings(Record):
    # Layer 1
    width: int = Field(default=128, ge=2, multiple_of=2)  # of a symbol's vector
    epochs: int = Field(default=20, ge=1)
    batch: int = Field(default=256, ge=1)
    negatives: int = Field(default=512, ge=2)  # half are drawn evenly, and half are other examples' answers
    rate: float = Field(default=0.3, gt=0)  # Adagrad's, falling to zero over a study
    penalty: float = Field(default=0.01, ge=0)  # N3: on the cube of each pair of units' length
    # Layer 2
    folds: int = Field(default=5, ge=0)  # understudies of layer 1; with none, layer 2 passes layer 1's goodness on
    held_share: float = Field(default=0.1, gt=0, le=0.5)  # of the examples, kept from each understudy
    shortlist: int = Field(default=64, ge=2)
    path_budget: int = Field(default=3000, ge=0)  # edges followed for one query, at each step
    units: int = Field(default=64, ge=2, multiple_of=2)
    passes: int = Field(default=4, ge=1)

    @classmethod
    def for_graph(cls, symbols: int, examples: int, background: bool = False) -> Self:
        """By size and shape alone. `background` trades accuracy for memory and time, in a large graph."""
        # Few facts for each symbol are easily learned by rote, so a sparse graph is penalised more.
        density = max(examples, 1) / max(symbols, 1)
        penalty = round(min(0.1, max(0.01, 3.5 / density**2)), 3)
        if symbols <= SMALL and examples <= 2 * SMALL:
            return cls(width=64, penalty=min(penalty, 0.03), folds=10, shortlist=32, path_budget=1000)
        if symbols <= SMALL:
            return cls(width=384, epochs=12, penalty=penalty, folds=3, shortlist=24, path_budget=300)
        if background and symbols > 20 * SMALL:
            return cls(epochs=10, batch=512, rate=0.5, penalty=penalty, folds=1, held_share=min(0.1, 15_000 / examples))
        return cls(
            width=512 if examples > 150 * SMALL else 256,
            epochs=12,
            batch=512,
            negatives=1024 if symbols > 5 * SMALL else 512,
            rate=0.35,
            penalty=penalty,
            folds=max(1, min(6, 200_000 // examples)),
            held_share=min(0.1, 25_000 / examples),
            shortlist=96,
        )

    def neighbours(self) -> list[Self]:
        """Each differs by one step of one knob."""
        found = []
        for knob, factor in KNOBS.items():
            now = getattr(self, knob)
            for value in (now * factor, now / factor):
                value = 2 * max(1, round(value / 2)) if isinstance(now, int) else float(f"{value:.2g}")
                is_affordable = value < now or value <= {"width": WIDEST_TUNED, "epochs": LONGEST_TUNED}.get(knob, 2)
                if value != now and is_affordable:
                    found.append(self.model_copy(update={knob: value}))
        return found
