"""Whether each model's files are here and whole. None is fetched or loaded."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from max3.config.errors import MaxError
from max3.config.extras import has_extra
from max3.config.home import Home
from max3.config.models import Model, embedder
from max3.config.settings import Settings
from max3.interfaces.doctor.devices import gpus
from max3.interfaces.doctor.signs import Sign, command, edit, failure, note, ok

BLOB, SHA256_DIGITS = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}"), 64


def check(home: Home, settings: Settings) -> Iterator[Sign]:
    yield _found(home, lambda: embedder(settings.models))
    if has_extra("voice"):
        yield from _of_the_voice(home, settings)
    if settings.vision.enabled:
        from max3.perception.sight import detr

        yield _found(home, lambda: detr(settings))
    if faces := settings.models.faces:
        is_there = (pack := Path(faces).expanduser()).is_absolute() and any(pack.glob("*.onnx"))
        yield ok(f"faces: {pack}.") if is_there else failure(f"models.faces: {pack} holds no face pack.", edit(home))
    cloud = settings.cloud
    if cloud.enabled and cloud.key_variable and not os.environ.get(cloud.key_variable):
        yield failure(f"The cloud model is on, but {cloud.key_variable} is not set.", f"export {cloud.key_variable}=…")


def _of_the_voice(home: Home, settings: Settings) -> Iterator[Sign]:
    from max3.perception import piper_voices, whisper
    from max3.perception.speakers.loading import encoder_model

    device = ("cuda" if gpus() else "cpu") if settings.voice.device == "auto" else settings.voice.device
    source, converted = whisper.source_model(settings, device), whisper.converted_folder(settings, device)
    if not converted.exists():
        yield _found(home, lambda: source)
    elif (weights := converted / "model.bin").is_file() and weights.stat().st_size:
        yield ok(f"whisper: {converted.name}.")
    else:
        is_own = converted == Path(source.name).expanduser()
        remedy = edit(home) if is_own else f"{command('rm', '-r', converted)} && {source.command}"
        yield failure(f"whisper: {converted} has lost its weights.", remedy)
    yield _found(home, lambda: piper_voices.voice_model(settings.models.piper))
    if encoder := encoder_model(settings):
        yield _found(home, lambda: encoder)


def _found(home: Home, named: Callable[[], Model]) -> Sign:
    """One that is yet to be fetched is no failure, since its first use fetches it."""
    try:
        folder = (model := named()).find()
    except MaxError as error:
        return failure(str(error), edit(home))
    if not folder:
        return note(
            f"{model.setting}: {model.name} has not been fetched, so its first use needs the network.", model.command
        )
    if not (damaged := [path for name in model.files if _is_damaged(path := (folder / name).resolve())]):
        return ok(f"{model.setting}: {model.name}.")
    if Path(model.name).expanduser().is_absolute():  # the user's own, which no fetch brings back
        return failure(f"{model.setting}: {damaged[0]} is damaged. Replace it, or name another.", edit(home))
    return failure(f"{model.setting}: {damaged[0]} is damaged.", f"{command('rm', *damaged)} && {model.command}")


def _is_damaged(path: Path) -> bool:
    """The hub's cache names a large file by its SHA-256, and a small one by its ID in git."""
    size = path.stat().st_size
    if not size or not BLOB.fullmatch(path.name):
        return not size
    begun = hashlib.sha256() if len(path.name) == SHA256_DIGITS else hashlib.sha1(b"blob %d\0" % size)
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: begun).hexdigest() != path.name
