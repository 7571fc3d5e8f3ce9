"""openWakeWord's embeddings: 96 numbers every 80 ms, each about the last 0.8 s. None of its wake heads is used."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import numpy.typing as npt
import onnx
import onnxruntime

from max3.perception.audio import RATE, Samples

Floats = npt.NDArray[np.float32]
WIDTH, BANDS = 96, 32
HOP = 1280  # samples between embeddings
HOP_S = HOP / RATE
SPAN = 75 * 160 + 512  # samples under one embedding: 76 spectra
FLOOR_DB = 10  # quieter than any room, so that digital silence is nothing strange


def _session(model: onnx.ModelProto) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])


def _of_any_length(model: onnx.ModelProto) -> onnx.ModelProto:
    """It is all convolutions, between two reshapes that fix its length. Freed, it embeds a clip six times faster."""
    graph = model.graph
    first, last = (node for node in graph.node if node.op_type == "Reshape")
    first.CopyFrom(onnx.helper.make_node("Transpose", first.input[:1], first.output, perm=[0, 3, 1, 2]))
    last.CopyFrom(onnx.helper.make_node("Transpose", last.input[:1], last.output, perm=[0, 2, 3, 1]))
    used = {name for node in graph.node for name in node.input}
    for unused in [each for each in graph.initializer if each.name not in used]:
        graph.initializer.remove(unused)
    for end in (graph.input[0], graph.output[0]):
        end.type.tensor_type.shape.dim[1].dim_param = f"{end.name}_length"
    del graph.value_info[:]
    return model


@cache
def _models() -> tuple[onnxruntime.InferenceSession, onnxruntime.InferenceSession]:
    spec = find_spec("openwakeword")  # importing it would bring in scikit-learn, for a second
    folder = Path((spec and spec.origin) or "").parent / "resources" / "models"
    spectra, embedding = (onnx.load(folder / name) for name in ("melspectrogram.onnx", "embedding_model.onnx"))
    return _session(spectra), _session(_of_any_length(embedding))


def embed(audio: Samples) -> Floats:
    """Row `n` is of the SPAN samples from `n * HOP` on."""
    spectra, embedding = _models()
    (decibels,) = spectra.run(None, {"input": audio[None] * np.float32(32767)})
    scaled = np.maximum(decibels, FLOOR_DB).reshape(1, -1, BANDS, 1) / 10 + 2
    return np.asarray(embedding.run(None, {"input_1": scaled})[0]).reshape(-1, WIDTH)
