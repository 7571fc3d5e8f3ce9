"""The optional parts of the install, and the data that came with it."""

import shlex
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from max3.config.errors import MaxError
from max3.config.offline import stay_offline

MODULES = {
    "gpu": ("vllm",),
    "voice": ("faster_whisper", "openwakeword", "piper", "sounddevice", "soundfile", "soxr", "wyoming"),
    "vision": ("insightface", "timm", "transformers"),
}


def has_extra(extra: str) -> bool:
    return all(map(find_spec, MODULES[extra]))


def require_extra(extra: Literal["gpu", "voice", "vision"]) -> None:
    """Call it before importing anything from `max3.perception`."""
    stay_offline()
    if not has_extra(extra):
        raise MaxError(f"That needs the {extra} extra. Run `{reinstall(extra=extra)}` in MAX's folder.")


def reinstall(package: str | None = None, extra: str | None = None) -> str:
    """A command for MAX's folder. It keeps the extras that are there, however MAX was installed."""
    if (Path(sys.prefix) / "uv-receipt.toml").exists():  # `uv sync` would mend another environment
        extras = ",".join(sorted({*filter(has_extra, MODULES), *filter(None, [extra])}))
        return shlex.join(["uv", "tool", "install", "--reinstall", f".[{extras}]" if extras else "."])
    options = (f" --extra {extra}" if extra else "") + (f" --reinstall-package {package}" if package else "")
    return f"uv sync --inexact{options}"


def package_data(package: str) -> Path:
    """An installed package's data folder, found without running its code."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise MaxError(f"The package {package}, which holds starter knowledge, is missing. Install MAX again.")
    return Path(spec.origin).parent / "data"
