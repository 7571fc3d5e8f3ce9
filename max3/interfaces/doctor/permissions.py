"""That the home, the keys and the sockets' folder are this account's alone, and that it can use them."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from max3.config.home import Home, runtime_root
from max3.config.settings import Settings
from max3.interfaces.doctor.signs import Sign, command, failure, note, ok

OTHERS = 0o077


def has_runtime() -> bool:
    """Asking a home for its socket would make this folder, or refuse one that is not private."""
    return os.path.lexists(runtime_root()) and not _runtime_fault()


def check(home: Home, settings: Settings) -> Iterator[Sign]:
    yield from _of_the_home(home) if home.root.exists() else [_unmade(home)]
    yield _runtime_fault() or ok(f"The sockets' folder {runtime_root()} is private.")


def _unmade(home: Home) -> Sign:
    parent = next(folder for folder in home.root.parents if folder.exists())
    if parent.is_dir() and os.access(parent, os.W_OK | os.X_OK):
        return note(f"There is no home at {home.root} yet. The first start makes it.", "max3 up")
    return failure(f"The home {home.root} can't be made in {parent}.", "export MAX3_HOME=~/max3")


def _of_the_home(home: Home) -> Iterator[Sign]:
    keys = [home.root / "keys", *(home.root / "keys").glob("*")]
    private = [path for path in (home.root, *keys) if path.exists() and path != home.parent_link]
    folders = (home.log, home.cache, home.process_log.parent)
    used = [*private, *(path for folder in folders for path in (folder, *folder.glob("*")) if path.exists())]
    faults = []
    if foreign := [path for path in used if path.stat().st_uid != os.getuid()]:
        remedy = f'sudo chown -R "$USER" {command(home.root)}'
        faults.append(failure(f"{foreign[0]} belongs to another account.", remedy))
    elif barred := [path for path in used if not _is_usable(path)]:
        faults.append(failure(f"MAX can't read and write {barred[0]}.", command("chmod", "-R", "u+rwX", home.root)))
    if shown := [path for path in private if path.stat().st_mode & OTHERS]:
        faults.append(failure(f"{shown[0]} is open to other accounts.", command("chmod", "go-rwx", *shown)))
    yield from faults or [ok(f"{home.root} and its keys are private, and can be written.")]


def _is_usable(path: Path) -> bool:
    needed = stat.S_IRWXU if path.is_dir() else stat.S_IRUSR | stat.S_IWUSR
    return path.stat().st_mode & needed == needed and os.access(path, os.R_OK | os.W_OK)


def _runtime_fault() -> Sign | None:
    if not os.path.lexists(folder := runtime_root()):
        return None
    found = folder.lstat()
    if found.st_uid != os.getuid() or not stat.S_ISDIR(found.st_mode):
        return failure(f"{folder}, where the sockets go, is not this account's folder.", f"sudo rm -r {folder}")
    if found.st_mode & OTHERS:
        return failure(f"{folder}, where the sockets go, is open to other accounts.", f"chmod 700 {folder}")
    return None
