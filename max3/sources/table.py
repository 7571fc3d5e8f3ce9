"""Read a delimited text file or a Markdown table as rows of clean cells, whichever common separator it has."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from max3.config.errors import MaxError

LARGEST_FILE = 256 << 20
SEPARATORS = "\t,;|"
SAMPLE_LINES = 200
FEWEST_COLUMNS = 3
INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff]")
WRAPPING = re.compile(r"```\w*|sep=.?")  # a code fence, or Excel's hint
MARKDOWN_BAR = re.compile(r"(?<!\\)\|")


class Row(NamedTuple):
    line: int  # where it starts, from 1
    cells: list[str]


def read_table(path: Path, is_header: Callable[[list[str]], bool]) -> Iterator[Row]:
    """The rows that aren't empty. `is_header` helps to tell the separator."""
    text = _text(path)
    sample = [line.strip() for line in islice(filter(str.strip, io.StringIO(text)), SAMPLE_LINES)]
    separator = max(SEPARATORS, key=lambda candidate: _fit(candidate, sample, is_header))
    try:
        for line, raw in _split(text, separator):
            cells = [_clean(cell) for cell in raw]
            if any(cells[1:]) or (any(cells) and not WRAPPING.fullmatch(cells[0])):
                yield Row(line, cells)
    except csv.Error as error:
        raise MaxError(f"{path} {error}") from None


def _text(path: Path) -> str:
    try:
        if not path.exists():
            raise MaxError(f"There is no file {path}. Check the path.")
        if not path.is_file():
            raise MaxError(f"{path} is not a regular file. Name a TSV or CSV file.")
        if path.stat().st_size > LARGEST_FILE:
            raise MaxError(f"{path} is larger than {LARGEST_FILE >> 20} MB. Split it and ingest each part.")
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise MaxError(f"{path} is not UTF-8 text. Save it as CSV UTF-8 and try again.") from None
    except OSError as error:
        raise MaxError(f"{path} can't be read: {error.strerror}. Check it and try again.") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise MaxError(f"{path} is not plain text: line {line} has a NUL byte. Save it as CSV UTF-8 and try again.")
    if re.match(r"""\s*(?:\{\s*"|\[\s*[\[{"]|<\?xml|<!|<html|<table)""", text):
        raise MaxError(f"{path} looks like JSON or markup, not rows of cells. Save it as TSV or CSV.")
    return text


def _fit(separator: str, lines: list[str], is_header: Callable[[list[str]], bool]) -> tuple[int, ...]:
    """Higher is likelier. Text seldom holds a tab, and a row's first cell seldom holds any separator."""
    rows = [cells for line in lines if len(cells := line.split(separator, 100)) >= FEWEST_COLUMNS]
    plain_starts = sum(set(cells[0]).isdisjoint(SEPARATORS) for cells in rows)
    lines_split = sum(separator in line for line in lines)  # so that a file of too few columns is told just that
    return any(map(is_header, rows)), len(rows), bool(rows) and separator == "\t", plain_starts, lines_split


def _split(text: str, separator: str) -> Iterator[Row]:
    if separator == "|" and re.search(r"^ *\|.*\| *$", text, re.MULTILINE):
        return _markdown_rows(text)
    if separator == "\t" and not _is_quoted_tsv(text):
        return (Row(n, line.split("\t")) for n, line in enumerate(io.StringIO(text), 1))
    return _csv_rows(text, separator)


def _markdown_rows(text: str) -> Iterator[Row]:
    for n, line in enumerate(io.StringIO(text), 1):
        yield Row(n, [cell.replace("\\|", "|") for cell in MARKDOWN_BAR.split(line.strip().removeprefix("|"))])


def _is_quoted_tsv(text: str) -> bool:
    """Spreadsheets quote cells as in CSV. In plain TSV a quote is text, and must not swallow the rows below it."""
    try:
        return '"' in text and not any(
            "\t" in cell and "\n" in cell for _, row in _csv_rows(text, "\t") for cell in row
        )
    except csv.Error:
        return False


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    lines = (line.rstrip(" \n") + "\n" for line in io.StringIO(text))
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
    try:
        for cells in reader:
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        if "limit" in str(error):
            raise csv.Error(f"has an unclosed quote or a huge cell on line {line}. Correct that line.") from None
        raise csv.Error(f"has a misplaced quote on line {line}. Quote the whole cell and double its quotes.") from None


def _clean(cell: str) -> str:
    cell = cell.strip()
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", INVISIBLE.sub("", cell))
    return " ".join(cell.split())
