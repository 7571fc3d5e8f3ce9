"""Which Whisper to use, and its conversion for CTranslate2."""

import hashlib
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import ctranslate2

from max3.config.errors import MaxError
from max3.config.models import Model, made_models
from max3.config.settings import Settings

DEFAULTS = {"cpu": "openai/whisper-base", "cuda": "openai/whisper-large-v3-turbo"}
PRECISIONS = {"cpu": "int8", "cuda": "float16"}
COPIED = ("tokenizer.json", "preprocessor_config.json")
FILES = ("config.json", "generation_config.json", "model.safetensors", "tokenizer_config.json", *COPIED)


def device(settings: Settings) -> str:
    chosen = settings.voice.device
    return ("cuda" if ctranslate2.get_cuda_device_count() else "cpu") if chosen == "auto" else chosen


def whisper_folder(settings: Settings) -> Path:
    """In CTranslate2's format. The first call fetches and converts it."""
    name, precision = settings.models.whisper or DEFAULTS[device(settings)], PRECISIONS[device(settings)]
    if (given := Path(name).expanduser()).is_absolute() and (given / "model.bin").is_file():
        return given
    converted = made_models("whisper") / f"{given.name}-{precision}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"
    if not converted.exists():
        source = Model("whisper", name, FILES, "--voice").obtain()
        print(f"Converting {name} for faster-whisper, once…", file=sys.stderr)
        _convert(source, converted, precision)
    return converted


def _convert(source: Path, converted: Path, precision: str) -> None:
    """Built aside and renamed, so that an interrupted conversion leaves nothing that passes for a model."""
    with tempfile.TemporaryDirectory(dir=converted.parent) as aside:
        built = Path(aside) / "model"
        try:
            converter = ctranslate2.converters.TransformersConverter(str(source), copy_files=list(COPIED))
            converter.convert(str(built), quantization=precision)
        except (ValueError, KeyError, RuntimeError) as error:
            why = type(error).__name__
            raise MaxError(f"{source} is not a Whisper model ({why}). Check the setting models.whisper.") from None
        with suppress(OSError):  # another process was first
            built.rename(converted)
