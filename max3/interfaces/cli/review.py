"""review."""

import click

from max3.interfaces.cli.output import connect, json_option, show, user_option


@click.command()
@click.option("--accept", metavar="ID", help="Keep this one, as if you had said it.")
@click.option("--reject", metavar="ID", help="Erase this one.")
@user_option
@json_option
def review(accept: str | None, reject: str | None, user: str | None, as_json: bool) -> None:
    """List the facts that a model read into your words, which MAX has not kept."""
    if accept is not None and reject is not None:
        raise click.UsageError("Give either --accept or --reject")
    desk = connect(user).review
    if accept is not None:
        show({"accepted": (item := desk.accept(accept))}, as_json, f"Kept: {item.text}")
    elif reject is not None:
        show({"rejected": (item := desk.reject(reject))}, as_json, f"Erased: {item.text}")
    else:
        found = desk.pending()
        lines = [f"{item.id}  “{item.text}”, from “{item.statement}” ({item.objection})" for item in found]
        show({"pending": found}, as_json, *(lines or ["Nothing awaits review."]))


COMMANDS = (review,)
