"""Split a note into passages, each under its headings. Plain text is read as Markdown that has little markup."""

import re
import textwrap
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

LONGEST_PASSAGE = 600  # characters: past this, an embedding blurs what a passage is about
LONGEST_HEADING = 120
LABEL_WORDS = 4  # a line this short, standing alone, titles what follows
WRAPPED_FROM = 55  # a line this long that stops mid-sentence was broken by an editor
LABEL, LEAD_IN = 7, 8  # levels below Markdown's six. A lead-in ends with a colon and covers one block
FRONT_MATTER = re.compile(r"\A\s*---\n([\w -]{1,50}:.{0,5000}?)\n---\n", re.DOTALL)
# Only what can't be part of a password or a sum is taken for markup.
EMPHASIS = re.compile(r"(?<![\w*])(\*\*|`)(?=\S)(.{1,300}?)(?<=\S)\1(?![\w*])")
LINK = re.compile(r"!?\[([^\[\]]{1,300})\]\(([^()\s]{1,500})\)")
WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]")
NEW_LINE = re.compile(r"[^\s:][^:]{0,30}: |[•·–] ")
SENTENCE_END = re.compile(r"(?<=[.!?][\"”’)])\s+|(?<=[.!?])\s+|(?<=[。！？])")
# Indented text is no code, and nothing is a comment or a link's definition: every line of a note is kept.
PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["code", "reference", "inline", "text_join"])


class Passage(NamedTuple):
    headings: tuple[str, ...]
    text: str  # one line for each paragraph, item or row; an item starts with "- " or its number, and is indented


class Heading(NamedTuple):
    level: int
    text: str


def passages_in(note: str) -> Iterator[Passage]:
    parts = list(_parts(FRONT_MATTER.sub(r"\1\n\n", note)))
    above: list[Heading] = []
    for part, following in pairwise([*parts, Heading(0, "")]):
        assert isinstance(part, Heading | list)
        if isinstance(part, Heading):
            above = [heading for heading in above if heading.level < part.level]
            if not isinstance(following, Heading) or following.level > part.level:
                above.append(part)
                continue
        lines = [part.text] if isinstance(part, Heading) else part  # a heading over nothing is the note itself
        yield from (Passage(tuple(heading.text for heading in above), text) for text in _packed(lines))
        above = [heading for heading in above if heading.level < LEAD_IN]


def _parts(note: str) -> Iterator[Heading | list[str]]:
    tokens = PARSER.parse(note)
    if any(token.level >= PARSER.options["maxNesting"] - 1 for token in tokens):  # the parser drops what lies deeper
        yield list(filter(None, map(_plain, note.split("\n"))))
        return
    for block in SyntaxTreeNode(tokens).children:
        if not (lines := _lines(block)):
            continue
        first, is_alone = lines[0], len(lines) == 1
        if len(first) > LONGEST_HEADING or block.type not in ("heading", "paragraph"):
            yield lines
        elif block.type == "heading" and is_alone:
            yield Heading(int(block.tag[1]), first)
        elif level := _label_level(first, is_alone):
            yield Heading(level, first.rstrip(": "))
            yield from [lines[1:]] * (not is_alone)
        else:
            yield lines


def _label_level(line: str, is_alone: bool) -> int | None:
    if line.endswith(":") and line.strip(": "):
        return LEAD_IN
    is_bare = len(line.split()) <= LABEL_WORDS and line[-1].isalpha() and not re.search(r"[\d:,=]| (is|are) ", line)
    return LABEL if is_bare and (line.isupper() or (is_alone and line[0].isupper())) else None


def _lines(block: SyntaxTreeNode) -> list[str]:
    match block.type:
        case "inline":
            return _unwrapped([_plain(line) for line in block.content.split("\n")])
        case "fence":
            return [line.strip() for line in block.content.split("\n") if line.strip()]
        case "table":
            header, *rows = (
                [" ".join(_lines(cell)) for cell in row.children] for part in block.children for row in part.children
            )
            named = (
                [": ".join(filter(None, pair)) for pair in zip(header, row, strict=True) if pair[1]] for row in rows
            )
            return ["; ".join(cells) for cells in (named if rows else [header]) if any(cells)]
        case "list_item":
            lines = [line for child in block.children for line in _lines(child)]
            return [f"{block.info + '.' if block.info else '-'} {line}" for line in lines[:1]] + [
                f"  {line}" for line in lines[1:]
            ]
        case _:
            return [line for child in block.children for line in _lines(child)]


def _plain(line: str) -> str:
    return " ".join(WIKI_LINK.sub(r"\1", LINK.sub(r"\1 (\2)", EMPHASIS.sub(r"\2", line))).split())


def _unwrapped(lines: list[str]) -> list[str]:
    """People write one fact a line as often as their editors wrap a paragraph."""
    joined: list[list[str]] = []
    is_prose = lines[-1].rstrip("\"'”’)*_").endswith((".", "!", "?", ":"))
    for before, line in pairwise(["", *filter(None, lines)]):
        runs_on = (len(before) >= WRAPPED_FROM and (is_prose or line[0].islower())) or before.endswith(",")
        if runs_on and not NEW_LINE.match(line):
            joined[-1].append(line)
        else:
            joined.append([line])
    return [" ".join(group) for group in joined]


def _packed(lines: list[str]) -> Iterator[str]:
    """Lines in passages of bounded size. An item stays with the one it is indented under, where there is room."""
    text = ""
    for line in lines:
        for n, piece in enumerate(_pieces(line)):
            if text and len(text) + len(piece) > LONGEST_PASSAGE * (2 if piece.startswith(" ") else 1):
                yield text
                text = ""
            text += ("" if not text else " " if n else "\n") + piece
    yield text


def _pieces(line: str) -> list[str]:
    if len(line) <= LONGEST_PASSAGE:
        return [line]
    # The whole is cut first, since wrapping one endless word takes time by the square.
    stretches = (part[n : n + 50_000] for part in SENTENCE_END.split(line) for n in range(0, len(part), 50_000))
    return [piece for part in stretches for piece in textwrap.wrap(part, LONGEST_PASSAGE, break_on_hyphens=False)]
