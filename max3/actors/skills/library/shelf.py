"""The folder of books that could be read next."""

import os
from pathlib import Path

from max3.config.errors import MaxError
from max3.sources.books import SUFFIXES

MOST_FILES = 500  # each is browsed once, in about a second
MOST_FOLDERS = 5000


def stamps_in(folder: Path) -> dict[str, str]:
    """Each file that may be a book, with what tells whether it has changed."""
    if not folder.is_dir():
        raise MaxError(f"There is no folder at {folder}. Name the shelf with `max3 books shelf FOLDER`.")
    stamps = {}
    for seen, (place, folders, files) in enumerate(os.walk(folder)):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(place, name) for name in sorted(files) if name.lower().endswith(SUFFIXES)):
            if path.is_file() and str(path).isprintable() and not path.name.startswith("."):
                stamps[str(path.relative_to(folder))] = f"{path.stat().st_size}/{path.stat().st_mtime_ns}"
        if len(stamps) > MOST_FILES or seen > MOST_FOLDERS:
            raise MaxError(
                f"{folder} holds too much for a shelf, which is up to {MOST_FILES} books. Name a smaller one."
            )
    return stamps
