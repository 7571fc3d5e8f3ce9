"""Read a delimited text file as people save one: any common separator, a title above the header, empty rows."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from max3.config.errors import MaxError

LARGEST_FILE = 256 << 20
SEPARATORS = "\t,;|"
SAMPLE_CHARACTERS, SAMPLE_ROWS = 200_000, 200
INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff]")
NOT_DATA = re.compile(r"```\w*|sep=.?|:?-{3,}:?")  # code fences, Excel's hint, a Markdown table's rule

Row = tuple[int, list[str]]  # the line it starts on, and its cells


def _text(path: Path) -> str:
    if not path.exists():
        raise MaxError(f"There is no file {path}. Check the path.")
    if not path.is_file():
        raise MaxError(f"{path} is not a regular file. Name a TSV or CSV file.")
    if path.stat().st_size > LARGEST_FILE:
        raise MaxError(f"{path} is larger than {LARGEST_FILE >> 20} MB. Split it and ingest each part.")
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0" * 8
    if text.count("\0") > len(text) // 8:
        raise MaxError(f"{path} is not UTF-8 text. Save it as CSV UTF-8 and try again.")
    if text.lstrip().startswith(("{", "[{", "[\n", "<?xml", "<!")):
        raise MaxError(f"{path} looks like JSON or markup, not rows of cells. Save it as TSV or CSV.")
    return text


def _clean(cell: str) -> str:
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", INVISIBLE.sub("", cell))
    return " ".join(cell.split())


def _rows(text: str, separator: str, quoting: bool = True, strict: bool = False) -> Iterator[Row]:
    lines = (line.rstrip(" \n") + "\n" for line in io.StringIO(text))
    options = {"quoting": csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE, "strict": strict}
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, **options), 1  # type: ignore[arg-type]
    try:
        for raw in reader:
            cells = [_clean(cell) for cell in raw]
            if any(cells) and not NOT_DATA.fullmatch(cells[0] or cells[1]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise csv.Error(f"line {line}: {error}") from None


def read_table(path: Path, is_header: Callable[[list[str]], bool]) -> Iterator[Row]:
    """The rows that aren't empty, from the header on if there is one."""
    text = _text(path)

    def sample(separator: str) -> list[Row]:
        try:
            return list(islice(_rows(text[:SAMPLE_CHARACTERS], separator), SAMPLE_ROWS))
        except csv.Error:
            return []

    def fit(separator: str) -> tuple[bool, int]:
        rows = sample(separator)
        widths = Counter(len(cells) for _, cells in rows if len(cells) >= 3)
        return any(is_header(cells) for _, cells in rows), max(widths.values(), default=0)

    separator = max(SEPARATORS, key=fit)
    start = next((line for line, cells in sample(separator) if is_header(cells)), 0)
    quoting = '"' in text
    try:
        if quoting:
            sum(1 for _ in _rows(text, separator, strict=True))
    except csv.Error as error:
        if separator != "\t":
            raise MaxError(
                f"{path} has a misplaced quote ({error}). Quote the whole cell and double its quotes."
            ) from None
        quoting = False  # plain TSV has no quoting: its quotes are text
    try:
        yield from (row for row in _rows(text, separator, quoting) if row[0] >= start)
    except csv.Error as error:
        raise MaxError(f"{path} can't be read ({error}). Correct that line.") from None
