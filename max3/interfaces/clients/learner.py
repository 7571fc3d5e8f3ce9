"""The learner's part of the Python client: `Resident().learner`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from max3.actors.learner.report import SHORT_STUDY, EmbeddingMap, LearnerStatus, Predicted, Study, Tuned
from max3.actors.reports import Progress
from max3.actors.requests import Predict
from max3.config.errors import MaxError
from max3.events.envelope import new_id
from max3.events.learning import Change, SettingTried
from max3.interfaces.connection import Connection

if TYPE_CHECKING:
    from max3.actors.exchange.net.learned import Learned

POLL_S = 0.25
OnProgress = Callable[[Progress | None], None]


def evaluate(folder: str | Path, top: str | Path | None, on_progress: OnProgress) -> dict[str, Any]:
    """It needs no home, and so no settings."""
    if not Path(folder).expanduser().is_dir() or folder == "":
        raise MaxError(f"There is no folder {str(folder)!r}. Name one that has train.txt, valid.txt and test.txt.")
    from max3.learning.evaluation import evaluate_folder

    try:
        paths = Path(folder).expanduser(), None if top is None else Path(top).expanduser()
        return dict(evaluate_folder(*paths, lambda done: on_progress(Progress("Training", done))))
    finally:
        on_progress(None)


class LearnerClient:
    def __init__(self, connection: Connection, on_progress: OnProgress) -> None:
        self._connection, self._on_progress = connection, on_progress

    def status(self) -> LearnerStatus:
        """It can be polled without holding off the learning."""
        return LearnerStatus(**self._connection.call("learn.status"))

    def train(self) -> LearnerStatus:
        """Learn now whatever is not learned yet, and wait. If the wait is interrupted, the learning goes on."""
        return LearnerStatus(**self._await("learn.train", lambda found: found["behind"] and found))

    def start(self) -> LearnerStatus:
        """As `train`, but without waiting for it."""
        return LearnerStatus(**self._connection.call("learn.train", {"correlation_id": new_id()}))

    def studies(self) -> list[Study]:
        """The latest, the oldest first, each with its scores."""
        return [Study(**study) for study in self._connection.call("learn.studies")]

    def embedding_map(self) -> EmbeddingMap:
        """A sample of the serving net's vectors, flattened. The first call after a study takes a few seconds."""
        return EmbeddingMap(**self._connection.call("learn.map"))

    def tune(self) -> SettingTried:
        """Try one neighbouring setting now. If it wins it is adopted, and the next study trains with it."""
        trial = Tuned(**self._await("learn.tune", lambda found: not found["trial"] and found["status"])).trial
        assert trial
        return trial

    def rollback(self) -> Change:
        """Undo the latest change of a setting that still stands, and return it."""
        return Change(**self._connection.call("learn.rollback", {"correlation_id": new_id()}))

    def predict(self, subject: str, relation: str, *, k: int = 10, reverse: bool = False) -> Predicted:
        """Rank the objects that are not yet known. With `reverse`, the name is the object's, and subjects are ranked.

        If a few facts are waiting to be learned, it waits for that first.
        """
        request = Predict.parse({"subject": subject, "relation": relation, "k": k, "reverse": reverse})
        status = self.status()
        if (
            status.state in ("waiting", "learning", "paused")
            and status.pending
            and status.facts + status.pending <= SHORT_STUDY
        ):
            self.train()
        return Predicted(**self._connection.call("learn.predict", request.model_dump()))

    def load(self) -> "Learned":
        """The serving net, with its names and its LanceDB table. Load it again after the next study."""
        from max3.actors.exchange.net.learned import Learned

        learned = Learned(Path(self._connection.call("learn.folder")))
        learned.net, learned.catalogue  # noqa: B018  once mapped, they outlast their files
        return learned

    def evaluate(self, folder: str | Path, top: str | Path | None = None) -> dict[str, Any]:
        """Train on a folder's `train.txt` and score on its `test.txt`, in this process. This never starts MAX."""
        return evaluate(folder, top, self._on_progress)

    def _await(self, op: str, unfinished: Callable[[Any], Any]) -> Any:
        """`unfinished` gives the status in a reply, or something false once the work is done."""
        try:
            for found in self._connection.poll(op, {"correlation_id": new_id()}, POLL_S):
                if not (status := unfinished(found)):
                    return found
                self._on_progress(Progress(status["detail"], status["progress"] or 0.0))
        finally:
            self._on_progress(None)
