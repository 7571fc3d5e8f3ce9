"""A folder of Markdown or text files, or one such file."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from pathlib import Path

from max3.config.errors import MaxError
from max3.events.documents import PassageKept
from max3.events.knowledge import Origin
from max3.sources import documents
from max3.sources.documents import Documents, UnreadableError, key_of, printable
from max3.sources.markdown import passages_in

SUFFIXES = (".md", ".markdown", ".txt", ".text")
# Documents that someone may expect to be read, and should hear aren't. Pictures and the like are passed over.
OTHER_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".html", ".org", ".rst", ".csv", ".xlsx")
LARGEST_NOTE = 2 << 20
MOST_LINES = 50_000  # in one note: parsing goes by the line
LARGEST_FOLDER = 16 << 20
MOST_FILES = 50_000  # of any kind: a larger folder is more likely a whole home than someone's notes
DATED = re.compile(r"(?<!\d)(?:19|20)\d\d-\d\d-\d\d(?!\d)")


def read_notes(origin: Origin, zone: tzinfo) -> Documents:
    root = documents.existing(origin.path, "folder or note").resolve()
    if not root.is_dir():
        try:
            return Documents(_note(root, origin.source, root.stem, zone), [], {printable(root)})
        except UnreadableError as error:
            raise MaxError(f"{root} {error}.") from None
    found = Documents([], [], set(), printable(root))
    for path in list(_files(root, found.rejected)):
        name = path.relative_to(root)
        try:
            found.passages.extend(_note(path, f"{origin.source}/{name}", str(name.with_suffix("")), zone))
            found.places.add(printable(path))
        except UnreadableError as error:
            found.rejected.append(printable(f"{name} {error}"))
        documents.within_limit(len(found.passages), root)
    return found


def _files(root: Path, rejected: list[str]) -> Iterator[Path]:
    """Hidden files and editors' leftovers are no notes, and links to folders aren't followed."""

    def unlisted(error: OSError) -> None:
        rejected.append(printable(f"{os.path.relpath(error.filename, root)} can't be listed: {error.strerror}"))

    seen = size = 0
    for folder, folders, names in os.walk(root, onerror=unlisted):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX", "node_modules")))
        seen += len(names) + len(folders)
        for path in (Path(folder, name) for name in sorted(names) if not name.startswith((".", "~$"))):
            if path.suffix.lower() in SUFFIXES:
                with suppress(OSError):  # reading it will say why
                    size += min(path.stat().st_size, LARGEST_NOTE)
                yield path
            elif path.suffix.lower() in OTHER_DOCUMENTS:
                rejected.append(printable(f"{path.relative_to(root)} is not a note. Save it as Markdown or text"))
        if seen > MOST_FILES or size > LARGEST_FOLDER:
            limits = f"{MOST_FILES:,} files or {LARGEST_FOLDER >> 20} MB of notes"
            raise MaxError(f"{root} holds more than {limits}. Ingest the folders inside it one at a time.")


def _note(path: Path, source: str, title: str, zone: tzinfo) -> list[PassageKept]:
    text = documents.clean(documents.text_of(path, LARGEST_NOTE))
    if text.startswith(("{\\rtf", "%PDF")):
        raise UnreadableError("is not plain text. Save it as Markdown or text")
    if text.count("\n") > MOST_LINES:
        raise UnreadableError(f"has more than {MOST_LINES:,} lines. Split it and ingest each part")
    at, source, title, place = _dated(path, zone), printable(source), printable(title), printable(path)
    return [
        PassageKept(
            kind="note",
            text=passage.text,
            at=at,
            source=source,
            key=key_of(*passage),
            place=place,
            heading="\n".join((" ".join(title.split()), *passage.headings)),
        )
        for passage in passages_in(text)
    ]


def _dated(path: Path, zone: tzinfo) -> datetime:
    """A diary's notes are named for their days."""
    with suppress(ValueError):
        if day := DATED.search(path.stem):
            return datetime.fromisoformat(day[0]).replace(hour=12, tzinfo=zone).astimezone(UTC)
    return documents.changed_at(path)
