"""The library's templates and replies, from `language/data/books.toml`."""

from functools import cache

from max3.language import load
from max3.language.templates import Grammar

DATA = load("books")
REPLIES: dict[str, str] = DATA["replies"]
REASONS = DATA["reasons"]


@cache
def grammar() -> Grammar:
    return Grammar("books")
