import pytest

from max3.config.errors import MaxError
from max3.config.models import find_embedder
from max3.config.settings import Models


def test_a_folder_must_hold_both_files(tmp_path):
    models = Models(embedder=str(tmp_path), embedder_file="model.onnx")
    (tmp_path / "tokenizer.json").touch()
    with pytest.raises(MaxError, match=r"model\.onnx"):
        find_embedder(models)
    (tmp_path / "model.onnx").touch()
    assert find_embedder(models) == (tmp_path / "tokenizer.json", tmp_path / "model.onnx")


def test_a_model_that_was_never_fetched_is_not_found():
    assert find_embedder(Models(embedder="nobody/nothing")) is None
