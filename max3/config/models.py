"""Where the models' files are: a folder that the user chose, or the hub's cache."""

from pathlib import Path
from typing import NamedTuple

from max3.config.errors import MaxError
from max3.config.offline import stay_offline
from max3.config.settings import Models

PROBE_S = 10


class EmbedderFiles(NamedTuple):
    tokenizer: Path
    model: Path


def _names(models: Models) -> tuple[str, str]:
    return "tokenizer.json", models.embedder_file


def find_embedder(models: Models) -> EmbedderFiles | None:
    """None if it has yet to be fetched. This never touches the network."""
    folder = Path(models.embedder).expanduser()
    if folder.is_absolute():
        paths = [folder / name for name in _names(models)]
        if missing := [path for path in paths if not path.is_file()]:
            raise MaxError(f"Bad setting models.embedder: there is no {missing[0]}. Name a folder that has it.")
        return EmbedderFiles(*paths)
    stay_offline()
    from huggingface_hub import try_to_load_from_cache

    try:
        cached = [try_to_load_from_cache(models.embedder, name) for name in _names(models)]
    except ValueError:
        raise MaxError("Bad setting models.embedder: give a hub name or a folder's absolute path.") from None
    found = [Path(path) for path in cached if isinstance(path, str)]
    return EmbedderFiles(*found) if len(found) == len(cached) else None


def fetch_embedder(models: Models) -> EmbedderFiles:
    """The only place where MAX contacts another host without being told to."""
    stay_offline()
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    try:
        # One quick try first: with no network, a download would retry for half a minute.
        get_hf_file_metadata(hf_hub_url(models.embedder, _names(models)[0]), timeout=PROBE_S)
        return EmbedderFiles(*(Path(hf_hub_download(models.embedder, name)) for name in _names(models)))
    except Exception as error:  # the hub's client raises its transport's errors as well as its own
        why = type(error).__name__
        raise MaxError(f"Could not fetch {models.embedder} ({why}). Run `max3 models fetch` when online.") from None
