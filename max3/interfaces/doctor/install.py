"""Python, the packages that MAX pins, and its extras."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import metadata
from importlib.util import find_spec

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from max3.config.extras import MODULES, has_extra, reinstall
from max3.config.home import Home
from max3.config.settings import Settings
from max3.interfaces.doctor.signs import Sign, failure, lack, ok

# These have compiled parts, so being there is not enough. They are tried in another process, since one may crash it.
ENGINES = ("pyarrow", "ray", "onnxruntime", "tokenizers", "cryptography", "lancedb")
TRIAL = "import sys\nfor name in sys.argv[1:]:\n print(name, flush=True)\n __import__(name)\nprint('done')"
TRIAL_S = 60
PACKAGE = re.compile(r"^(\w+)/__init__\.py,", re.MULTILINE)  # in a distribution's list of files
USES = {"voice": "listen and speak", "vision": "see", "gpu": "serve a language model with vLLM"}


def check(home: Home, settings: Settings) -> Iterator[Sign]:
    project, python = metadata.distribution("max3"), ".".join(map(str, sys.version_info[:3]))
    if python in SpecifierSet(wanted := project.metadata["Requires-Python"]):
        yield ok(f"MAX {project.version} on Python {python}.")
    else:
        yield failure(f"MAX needs Python {wanted}, and this is {python}.", "uv sync --python 3.12")
    required = [Requirement(line) for line in project.requires or ()]
    core = list(filter(_is_core, required))
    needed = _with_their_needs(core)
    faults = [failure(fault, reinstall(each.name)) for each in needed if (fault := _fault(each))]
    yield from faults or _tried((*ENGINES, settings.graph.engine), len(needed))
    for extra, is_wanted in _wanted(settings).items():
        remedy = reinstall(extra=extra)
        its = [each for each in required if each not in core and each.marker and each.marker.evaluate({"extra": extra})]
        if not has_extra(extra) and is_wanted:
            yield failure(f"The settings ask MAX to {USES[extra]}, but the {extra} extra is not installed.", remedy)
        elif not has_extra(extra):
            yield ok(f"The {extra} extra is left out. For MAX to {USES[extra]}, run `{remedy}`.")
        elif found := list(filter(None, map(_fault, its))):
            yield lack(is_wanted, f"The {extra} extra is not as MAX pins it. {' '.join(found)}", remedy)
        else:
            yield ok(f"The {extra} extra is installed.")


def _wanted(settings: Settings) -> dict[str, bool]:
    voice, has_faces = settings.voice, settings.models.faces is not None
    return dict.fromkeys(MODULES, False) | {
        "voice": bool(voice.microphone or voice.loudspeaker),
        "vision": settings.vision.enabled or has_faces,
    }


def _with_their_needs(core: list[Requirement]) -> list[Requirement]:
    """Those that come with another package need only be there, since an installer may override their bounds."""
    found = {canonicalize_name(each.name): each for each in core}
    for name in (pending := list(found)):
        with suppress(metadata.PackageNotFoundError):
            for need in map(Requirement, metadata.requires(name) or ()):
                if _is_core(need) and (key := canonicalize_name(need.name)) not in found:
                    found[key] = Requirement(need.name)
                    pending.append(key)
    return list(found.values())


def _is_core(required: Requirement) -> bool:
    return not required.marker or required.marker.evaluate({"extra": ""})


def _fault(required: Requirement) -> str | None:
    try:
        found = metadata.distribution(required.name)
    except metadata.PackageNotFoundError:
        return f"{required.name} is not installed."
    if not required.specifier.contains(found.version, prereleases=True):
        return f"{required.name} is {found.version}, and MAX needs {required.specifier}."
    packages = PACKAGE.findall(found.read_text("RECORD") or "")
    return f"{required.name} has lost its files." if packages and not any(map(find_spec, packages)) else None


def _tried(engines: tuple[str, ...], packages: int) -> Iterator[Sign]:
    try:
        trial = subprocess.run([sys.executable, "-P", "-c", TRIAL, *engines], capture_output=True, timeout=TRIAL_S)
        printed = trial.stdout
    except subprocess.TimeoutExpired as error:
        printed = error.stdout or b""
    reached = [word for word in printed.decode(errors="replace").split() if word in (*engines, "done")]
    if (last := reached[-1] if reached else engines[0]) == "done":
        yield ok(f"All {packages} packages are within their bounds, and the engines load.")
    else:
        yield failure(f"{last} doesn't load.", reinstall(last, "ladybug" if last == "ladybug" else None))
