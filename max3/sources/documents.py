"""What the readers of a member's own files share."""

import hashlib
import json
import re
import unicodedata
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from max3.config.errors import MaxError
from max3.events.documents import PassageKept

MOST_PASSAGES = 100_000  # each is embedded before the ingest returns, which takes minutes for this many
LARGEST_INPUT = 64 << 20
# Colour codes and control characters. Joiners stay, since emoji and some scripts need them.
INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u00ad\u200b\ufeff]")


class Documents(NamedTuple):
    passages: list[PassageKept]
    rejected: list[str]  # one line for each row or file that could not be read
    places: set[str]  # those that were read, even if nothing stands there now
    folder: str | None = None  # notes that have gone from it go from memory too


class UnreadableError(Exception):
    """Why one file or row can't be read, worded to follow its name."""


def key_of(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).hexdigest()


def printable(path: object) -> str:
    """A file's name need not be valid Unicode."""
    return unicodedata.normalize("NFC", str(path).encode(errors="replace").decode())


def existing(path: str | None, what: str) -> Path:
    if path is None:
        raise MaxError(f"A path is needed. Name the {what} to ingest.")
    if not Path(path).exists():
        raise MaxError(f"There is no file {path}. Check the path.")
    return Path(path)


def changed_at(path: Path) -> datetime:
    return datetime.fromtimestamp(int(path.stat().st_mtime), UTC)


def text_of(path: Path, largest: int) -> str:
    """UTF-8, or UTF-16 as Windows saves it."""
    try:
        if not path.is_file():
            raise UnreadableError("is not a regular file. Name a text file")
        if path.stat().st_size > largest:
            raise UnreadableError(f"is larger than {largest >> 20} MB. Split it and ingest each part")
        data = path.read_bytes()
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise UnreadableError("is not UTF-8 text. Save it as UTF-8 and try again") from None
    except OSError as error:
        raise UnreadableError(f"can't be read: {error.strerror}. Check it and try again") from None
    if "\0" in text.rstrip("\0"):
        raise UnreadableError("is not plain text, since it has a NUL byte. Save it as UTF-8 and try again")
    return text.rstrip("\0\x1a").replace("\r\n", "\n").replace("\r", "\n")


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", INVISIBLE.sub("", text).replace("\xa0", " "))


def within_limit(count: int, path: Path) -> None:
    if count > MOST_PASSAGES:
        raise MaxError(f"{path} holds more than {MOST_PASSAGES:,} passages. Split it and ingest each part.")
