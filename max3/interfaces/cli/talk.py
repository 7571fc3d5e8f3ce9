"""chat, ask and recall."""

from contextlib import suppress

import click

from max3.actors.reports import Hit, Reply
from max3.config.errors import MaxError
from max3.interfaces.cli.batch import one_or_batch, run_batch
from max3.interfaces.cli.output import connect, json_option, printable, show, user_option
from max3.interfaces.cli.prompt import MAX, Prompt

LEAVING = ("exit", "quit", "/exit", "/quit")


def _print_reply(reply: Reply, prefix: str = "") -> None:
    click.echo(prefix + printable(reply.text))
    if sources := dict.fromkeys(citation.source for citation in reply.sources):
        click.secho(f"{' ' * len(click.unstyle(prefix))}[{printable(', '.join(sources))}]", dim=True)


def _hit_line(hit: Hit) -> str:
    speaker, source = f"{hit.speaker}: " if hit.speaker else "", f"  [{hit.source}]" if hit.source else ""
    mark = f"  ({hit.outdated})" if hit.outdated else ""
    return f"{hit.score:.2f}  {hit.time.astimezone():%Y-%m-%d %H:%M}  {speaker}{hit.text}{source}{mark}"


@click.command()
@user_option
def chat(user: str | None) -> None:
    """Hold a conversation. Timers, reminders and messages appear as they fall due."""
    resident, prompt = connect(user), Prompt()
    resident.up()
    if prompt.is_terminal:
        click.secho(f"Talking as {printable(resident.user)}. Say “help” for ideas, or “exit” to leave.", dim=True)
    with suppress(EOFError, KeyboardInterrupt), prompt.delivering(connect(user)):
        while (text := prompt.read().strip()).lower() not in LEAVING:
            try:
                if text:
                    _print_reply(resident.ask(text), MAX)
            except MaxError as error:
                click.echo(f"max3: {printable(str(error))}", err=True)
    if prompt.is_terminal:
        click.secho("\nMAX stays running. `max3 down` stops it.", dim=True)


@click.command()
@click.argument("text", nargs=-1)
@user_option
@click.option("--at", metavar="TIME", help="This turn's “now”, in ISO 8601.")
@click.option("--batch", is_flag=True, help="Read JSON Lines of say, user and at; print a JSON line for each.")
@json_option
def ask(text: tuple[str, ...], user: str | None, at: str | None, batch: bool, as_json: bool) -> None:
    """Ask or tell MAX one thing."""
    said, resident = one_or_batch(text, batch), connect(user)
    if batch:
        run_batch("say", ("user", "at"), lambda say, **fields: resident.ask(say, **{"at": at, **fields}))
    elif as_json:
        show(resident.ask(said, at=at), as_json)
    else:
        _print_reply(resident.ask(said, at=at))


@click.command()
@click.argument("query", nargs=-1)
@user_option
@click.option("-k", default=5, show_default=True, help="The most hits to show.")
@click.option("--batch", is_flag=True, help="Read JSON Lines of query, user and k; print a JSON line for each.")
@json_option
def recall(query: tuple[str, ...], user: str | None, k: int, batch: bool, as_json: bool) -> None:
    """Search what you have told MAX."""
    said, resident = one_or_batch(query, batch), connect(user)
    if batch:
        run_batch("query", ("user", "k"), lambda text, **fields: {"hits": resident.recall(text, **{"k": k, **fields})})
    else:
        hits = resident.recall(said, k=k)
        show({"hits": hits}, as_json, *(list(map(_hit_line, hits)) or ["Nothing found."]))


COMMANDS = (chat, ask, recall)
