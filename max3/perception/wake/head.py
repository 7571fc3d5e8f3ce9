"""The small network that knows one phrase, and where it is kept."""

import shlex
import tempfile
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from max3.config.errors import MaxError
from max3.config.models import made_models
from max3.perception.wake.features import WIDTH, Floats
from max3.perception.wake.phrase import checked

SHIPPED = Path(__file__).with_name("heads")


class Head(NamedTuple):
    phrase: str
    phrase_s: float  # how long it usually takes to say
    gate: float  # the log-odds from which Whisper is asked
    hidden: Floats  # (embeddings * WIDTH, units)
    hidden_bias: Floats
    output: Floats  # (units,)
    output_bias: float

    @property
    def embeddings(self) -> int:
        """How many it looks at."""
        return len(self.hidden) // WIDTH

    def log_odds(self, windows: Floats) -> Floats:
        """That the phrase has just ended, for each row of flattened embeddings."""
        return np.asarray(np.maximum(windows @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias)

    def save(self, folder: Path) -> Path:
        """Written aside and renamed, so that a listener finds the old head or the new one."""
        path = folder / _file_name(self.phrase)
        with tempfile.TemporaryDirectory(dir=folder) as aside:
            np.savez(draft := Path(aside) / path.name, **self._asdict())
            return draft.replace(path)


def _file_name(phrase: str) -> str:
    return f"{phrase.replace(' ', '')}.npz"


def find_head(phrase: str) -> Head:
    """One trained on this machine comes before one that MAX ships."""
    phrase = checked(phrase)
    remedy = f"Run `max3 voice train-wake {shlex.quote(phrase)}`."
    for folder in (made_models("wake"), SHIPPED):
        if (path := folder / _file_name(phrase)).is_file():
            try:
                with path.open("rb") as file, np.load(file) as stored:
                    return Head(**{name: each if each.ndim else each.item() for name, each in stored.items()})
            except (ValueError, TypeError, EOFError, BadZipFile):
                raise MaxError(f"{path} is damaged. {remedy}") from None
    raise MaxError(f'MAX has not learned the wake phrase "{phrase}". {remedy}')
