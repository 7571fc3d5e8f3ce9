"""study and books."""

import click

from max3.actors.skills.library.report import MOST_SUGGESTIONS
from max3.events.books import Book
from max3.interfaces.cli.output import connect, json_option, show, user_option

BARS = "▁▂▃▄▅▆▇█"
MOST_SHOWN = 10


def _name(title: str, author: str | None) -> str:
    return f"{title}, by {author}" if author else title


def _summary(book: Book) -> list[str]:
    valences = [mood.valence for mood in book.arc]
    low, span = min(valences), (max(valences) - min(valences)) or 1
    rows = {
        "Characters": ", ".join(character.name for character in book.characters[:MOST_SHOWN]),
        "Subjects": ", ".join(book.subjects[:MOST_SHOWN]),
        "New words": ", ".join(new.word for new in book.new_words[:MOST_SHOWN]),
        "Morals": ", ".join([f"{book.morals.salience:.0%} of sentences", *(each.name for each in book.morals.themes)]),
        "Mood": "".join(BARS[round((valence - low) / span * (len(BARS) - 1))] for valence in valences),
    }
    heading = f"{_name(book.title, book.author)}: {book.words:,} words in {len(book.arc)} chapters."
    return [heading, *(f"{label:<11} {row or 'none'}" for label, row in rows.items())]


@click.command()
@click.argument("book")
@json_option
def study(book: str, as_json: bool) -> None:
    """Study a Gutenberg text or an EPUB. What was learned is kept, and the text is not."""
    found = connect().books.study(book)
    known = [] if found.added else ["MAX had studied it already, so nothing was added."]
    show(found, as_json, *_summary(found), *(f"{'Quote':<11} “{each.text}”" for each in found.quotes[:1]), *known)


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def books(context: click.Context, as_json: bool) -> None:
    """List the books that MAX has studied, and what it would read next."""
    if context.invoked_subcommand is None:
        found = connect().books.studied()
        lines = [f"{book.id}  {_name(book.title, book.author)}" for book in found]
        show({"books": found}, as_json, *(lines or ["MAX has studied no books. `max3 study BOOK` gives it one."]))


def _wants_json(as_json: bool) -> bool:
    """The option may come before the subcommand too."""
    parent = click.get_current_context().parent
    return as_json or bool(parent and parent.params.get("as_json"))


@books.command("show")
@click.argument("book")
@json_option
def show_book(book: str, as_json: bool) -> None:
    """Show what is kept of a book, by its title or ID."""
    found = connect().books.show(book)
    stated = [f"  {bond.a} is {bond.b}'s {bond.stated}" for bond in found.relations if bond.stated]
    close = [
        f"  {bond.a} and {bond.b}: together {bond.together}, speaking in turn {bond.exchanges}"
        for bond in found.relations[:MOST_SHOWN]
    ]
    arc = [f"  {mood.valence:+.2f}  {mood.feeling:<9} {mood.title}" for mood in found.arc]
    quotes = [f"  “{quote.text}”" + f" ({quote.speaker})" * bool(quote.speaker) for quote in found.quotes]
    parts = {"Relations": stated + close, "Chapters": arc, "Quotes": quotes}
    lines = [line for heading, part in parts.items() if part for line in ("", heading, *part)]
    show(found, _wants_json(as_json), *_summary(found), *lines)


@books.command()
@click.argument("book")
@json_option
def remove(book: str, as_json: bool) -> None:
    """Stop answering from a book."""
    found = connect().books.remove(book)
    show(found, _wants_json(as_json), f"Removed {_name(found.title, found.author)}.")


@books.command()
@click.argument("folder", required=False)
@click.option("--none", is_flag=True, help="Have no shelf.")
@json_option
def shelf(folder: str | None, none: bool, as_json: bool) -> None:
    """Name the folder of .txt and .epub files that the reading list chooses from."""
    if none == (folder is not None):
        raise click.UsageError("Name a folder, or give --none")
    found = connect().books.shelf(folder)
    count = f"Books on the shelf: {found.books:,}." if folder else "There is no shelf now."
    show(found, _wants_json(as_json), count, *(f"Not a book that MAX can read: {file}" for file in found.unreadable))


@books.command("next")
@user_option
@click.option("-n", "count", type=click.IntRange(1, MOST_SUGGESTIONS), default=10, show_default=True, help="How many.")
@json_option
def reading_list(user: str | None, count: int, as_json: bool) -> None:
    """Give the reading list: what MAX would read next, and why."""
    found = connect(user).books.reading_list(count)
    lines = []
    for each in found:
        lines += [f"{each.score:.2f}  {_name(each.title, each.author)}  ({each.path or 'not on the shelf'})"]
        lines += [f"      because {reason}" for reason in each.reasons]
    nothing = "The reading list is empty. `max3 books shelf FOLDER` gives MAX books to choose from."
    show({"reading_list": found}, _wants_json(as_json), *(lines or [nothing]))


COMMANDS = (study, books)
