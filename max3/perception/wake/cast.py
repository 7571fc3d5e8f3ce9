"""The synthetic speakers that a head learns from."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
import onnxruntime
from piper.patch_voice_with_alignment import add_alignment_output

from max3.perception.audio import RATE, Samples, Sound

# The voices of one family were tuned from the same one, so a blend of their weights is a new speaker.
FAMILIES = (
    ("en_US-john-medium", "en_US-kristin-medium", "en_US-bryce-medium"),
    ("en_US-ljspeech-medium",),
    ("en_US-norman-medium",),
)
FRAME = 256  # samples, at the voice's rate, in Piper's unit of duration


class Line(NamedTuple):
    """In phonemes."""

    before: str
    core: str
    after: str


class Take(NamedTuple):
    samples: Samples
    start: int  # of the line's core
    end: int


class Speaker:
    def __init__(self, files: Sequence[Path], shares: Sequence[float] = (1,), seed: int = 0) -> None:
        model = onnx.load(files[0])
        if len(files) > 1:
            _blend(model, [onnx.load(file) for file in files], shares)
        add_alignment_output(model)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        for node in model.graph.node:
            if node.op_type == "RandomNormalLike":
                node.attribute.append(onnx.helper.make_attribute("seed", float(seed)))
        self._session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
        config = json.loads(Path(f"{files[0]}.json").read_text("utf-8"))
        self._ids, self._rate = config["phoneme_id_map"], config["audio"]["sample_rate"]

    def say(self, line: Line, random: np.random.Generator) -> Take:
        """Never twice alike."""
        parts = [self._spelt(part) for part in (f"^{line.before}", line.core, line.after)]
        ids = [*parts[0], *parts[1], *parts[2], *self._ids["$"]]
        scales = np.array([random.uniform(0.4, 0.9), random.uniform(0.7, 1.4), random.uniform(0.4, 1)], np.float32)
        given = {"input": np.array([ids]), "input_lengths": np.array([len(ids)]), "scales": scales}
        audio, durations = self._session.run(None, given)
        ends = np.cumsum(durations.ravel()) * FRAME * RATE / self._rate
        samples = Sound(audio.ravel(), self._rate).at()
        return Take(samples, round(ends[len(parts[0]) - 1]), round(ends[len(parts[0]) + len(parts[1]) - 1]))

    def _spelt(self, phonemes: str) -> list[int]:
        return [each for phoneme in phonemes if phoneme in self._ids for each in self._ids[phoneme] + self._ids["_"]]


def _blend(model: onnx.ModelProto, parents: Sequence[onnx.ModelProto], shares: Sequence[float]) -> None:
    for weights, *theirs in zip(*(each.graph.initializer for each in (model, *parents)), strict=True):
        if weights.data_type == onnx.TensorProto.FLOAT:
            mixed = np.average([onnx.numpy_helper.to_array(each) for each in theirs], axis=0, weights=shares)
            weights.CopyFrom(onnx.numpy_helper.from_array(mixed.astype(np.float32), weights.name))
