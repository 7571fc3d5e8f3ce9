"""Where the models' files are: a folder that the user chose, or the hub's cache."""

import sys
from pathlib import Path
from typing import NamedTuple

from max3.config.errors import MaxError
from max3.config.offline import stay_offline
from max3.config.settings import Models

PROBE_S = 10


class Model(NamedTuple):
    setting: str  # its key under [models]
    name: str  # a hub name, or a folder's absolute path
    files: tuple[str, ...]
    flag: str = ""  # of `max3 models fetch`

    @property
    def command(self) -> str:
        return f"max3 models fetch {self.flag}".strip()

    def find(self) -> Path | None:
        """The folder that holds its files, or None if they have yet to be fetched. This never touches the network."""
        folder = Path(self.name).expanduser()
        if folder.is_absolute():
            if missing := [folder / name for name in self.files if not (folder / name).is_file()]:
                raise MaxError(
                    f"Bad setting models.{self.setting}: there is no {missing[0]}. Name a folder that has it."
                )
            return folder
        stay_offline()
        from huggingface_hub import try_to_load_from_cache

        try:
            cached = [try_to_load_from_cache(self.name, name) for name in self.files]
        except ValueError:
            raise MaxError(f"Bad setting models.{self.setting}: give a hub name or a folder's absolute path.") from None
        return self._folder(str(cached[0])) if all(isinstance(path, str) for path in cached) else None

    def fetch(self) -> Path:
        """The only place where MAX contacts another host without being told to."""
        stay_offline()
        from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

        try:
            # One quick try first: with no network, a download would retry for half a minute.
            get_hf_file_metadata(hf_hub_url(self.name, self.files[0]), timeout=PROBE_S)
            paths = [hf_hub_download(self.name, name) for name in self.files]
        except Exception as error:  # the hub's client raises its transport's errors as well as its own
            why = type(error).__name__
            raise MaxError(f"Could not fetch {self.name} ({why}). Run `{self.command}` when online.") from None
        return self._folder(paths[0])

    def obtain(self) -> Path:
        """Fetched at its first use, which it says as it happens."""
        if found := self.find():
            return found
        print(f"Fetching {self.name} from huggingface.co, once…", file=sys.stderr)
        return self.fetch()

    def _folder(self, first: str) -> Path:
        return Path(first).parents[self.files[0].count("/")]


def made_models(kind: str, *, create: bool = True) -> Path:
    """For what MAX converts or trains on this machine. Like the downloads, it is shared by every home."""
    stay_offline()
    from huggingface_hub import cached_assets_path, constants

    return cached_assets_path("max3", kind, "v1") if create else Path(constants.HF_ASSETS_CACHE, "max3", kind, "v1")


class EmbedderFiles(NamedTuple):
    tokenizer: Path
    model: Path


def embedder(models: Models) -> Model:
    return Model("embedder", models.embedder, ("tokenizer.json", models.embedder_file))


def find_embedder(models: Models) -> EmbedderFiles | None:
    folder = embedder(models).find()
    return EmbedderFiles(*(folder / name for name in embedder(models).files)) if folder else None


def fetch_embedder(models: Models) -> EmbedderFiles:
    folder = embedder(models).fetch()
    return EmbedderFiles(*(folder / name for name in embedder(models).files))


def obtain_embedder(models: Models) -> EmbedderFiles:
    return find_embedder(models) or fetch_embedder(models)
