"""The folder of the model to serve. It is fetched here, so that vLLM itself can be kept offline."""

import json
import sys
from contextlib import suppress
from pathlib import Path

from max3.config.errors import MaxError
from max3.config.models import PROBE_S
from max3.config.offline import stay_offline

# Not the ONNX, GGUF and training files that many repositories hold as well.
WANTED = ["*.json", "*.safetensors", "*.txt", "*.model", "*.tiktoken", "*.jinja"]
UNWANTED = ["*/*", "consolidated*"]


def _is_whole(folder: Path) -> bool:
    index = folder / "model.safetensors.index.json"
    shards = json.loads(index.read_bytes())["weight_map"].values() if index.exists() else ["model.safetensors"]
    return all((folder / name).is_file() for name in {"config.json", "tokenizer_config.json", *shards})


def weights(model: str) -> Path:
    if (path := Path(model).expanduser()).exists():
        return path.resolve()
    if model.startswith(("/", ".", "~")):
        raise MaxError(f"There is no {path}. Name a model's folder, or give its hub name.")
    stay_offline()
    from huggingface_hub import get_hf_file_metadata, hf_hub_url, snapshot_download, try_to_load_from_cache

    with suppress(ValueError):  # a bad name is reported below
        if isinstance(config := try_to_load_from_cache(model, "config.json"), str) and _is_whole(Path(config).parent):
            return Path(config).parent
    try:
        get_hf_file_metadata(hf_hub_url(model, "config.json"), timeout=PROBE_S)  # a download would retry for long
        print(f"Fetching {model} from huggingface.co, once…", file=sys.stderr)
        return Path(snapshot_download(model, allow_patterns=WANTED, ignore_patterns=UNWANTED))
    except Exception as error:  # the hub's client raises its transport's errors as well as its own
        why = type(error).__name__
        raise MaxError(f"Could not fetch {model} ({why}). Check its name and the network, or name a folder.") from None
