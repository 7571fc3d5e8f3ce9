"""Sentence embeddings from an ONNX model, without torch."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from max3.config.errors import MaxError
from max3.config.offline import stay_offline

Embed = Callable[[str], np.ndarray]
LONGEST_TEXT = 256  # tokens: what the default model was trained on


class Embedder:
    def __init__(self, tokenizer: Path, model: Path) -> None:
        stay_offline()
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # more threads spin while idle, and gain nothing on one sentence
        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
            self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        except Exception:  # neither library has a base class for its errors
            remedy = "Delete or replace them, and run `max3 models fetch`"
            raise MaxError(
                f"The model files {model.resolve()} and {tokenizer.resolve()} don't load. {remedy}."
            ) from None
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._inputs = [wanted.name for wanted in self._session.get_inputs()]

    def embed(self, text: str) -> np.ndarray:
        """A unit vector. One text at a time: a quantized model's output depends on what shares its batch."""
        ids: Sequence[int] = self._tokenizer.encode(text).ids
        tokens = np.array([[*ids[:-1][: LONGEST_TEXT - 1], ids[-1]]], np.int64)
        inputs = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
        vector: np.ndarray = self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0].mean(axis=0)
        return np.asarray(vector / np.linalg.norm(vector), np.float32)
