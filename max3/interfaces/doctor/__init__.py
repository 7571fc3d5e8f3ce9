"""`max3 doctor`. It changes nothing, starts nothing of MAX's, and contacts no other host.

Each check is imported as it runs, so one that lacks a library leaves the others working.
"""

import os
import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

from max3.config.errors import MaxError, explain
from max3.config.extras import reinstall
from max3.config.home import Home
from max3.config.offline import stay_offline
from max3.config.settings import Settings, load_settings
from max3.interfaces.doctor.report import Examination, Finding
from max3.interfaces.doctor.signs import Sign, command, edit, failure, note, ok

CHECKS = ("install", "devices", "models", "ports", "permissions", "disk", "log", "actors")  # each a module here
BY_THE_SETTINGS = ("devices", "models")
VARIABLE = re.compile(r"\bMAX3_[A-Z0-9]+__\w+")
COMMAND = re.compile(r"`((?:max3|uv|sudo) [^`]+)`")


def examine(folder: str | Path | None = None) -> Examination:
    stay_offline()
    try:
        home = Home.locate(folder)
    except (MaxError, OSError) as error:
        return _examination({"settings": [failure(explain(error), "export MAX3_HOME=~/max3")]})
    settings, verdict = _settings(home)
    with ThreadPoolExecutor(1) as aside:  # it waits for another process
        install = aside.submit(_run, "install", home, settings)
        rest = {check: _run(check, home, settings) for check in CHECKS[1:]}
    return _examination({"install": install.result(), "settings": [verdict], **rest})


def _examination(signs: dict[str, list[Sign]]) -> Examination:
    findings = [Finding(check=check, **sign._asdict()) for check, found in signs.items() for sign in found]
    return Examination(ok=all(finding.status != "failure" for finding in findings), findings=findings)


def _settings(home: Home) -> tuple[Settings | None, Sign]:
    try:
        settings = load_settings(home)
    except OSError as error:
        return None, failure(explain(error), command("chmod", "u+rwX", home.root, home.config))
    except MaxError as error:
        variables = [name for name in VARIABLE.findall(str(error)) if name in os.environ]
        return None, failure(str(error), f"unset {variables[0]}" if variables else edit(home))
    return settings, ok(f"{home.config} is valid." if home.config.exists() else "There is no config.toml to check.")


def _run(check: str, home: Home, settings: Settings | None) -> list[Sign]:
    if not settings and check in BY_THE_SETTINGS:
        return [note("Not checked, since it goes by the settings.", "max3 doctor")]
    signs: list[Sign] = []
    try:
        found: Iterable[Sign] = import_module(f"{__name__}.{check}").check(home, settings or Settings.model_construct())
        for sign in found:  # what it found before it broke is kept
            signs.append(sign)
    except ImportError as error:
        signs.append(failure(f"It could not be checked, since {error.name or 'a library'} doesn't load.", reinstall()))
    except Exception as error:
        named = COMMAND.search(why := explain(error))
        signs.append(failure(why, named[1] if named else command("ls", "-la", home.root)))
    return signs
