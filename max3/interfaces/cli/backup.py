"""backup and restore."""

import click

from max3.interfaces.cli.output import connect, json_option, show


@click.command()
@click.argument("destination", metavar="DEST")
@json_option
def backup(destination: str, as_json: bool) -> None:
    """Copy the log and its keys to a folder. Backing up to it again carries erasures along."""
    done = connect().backup(destination)
    show(
        done._asdict(), as_json, f"Backed up {done.events:,} events to {done.path}. It holds keys, so keep it private."
    )


@click.command()
@click.argument("source", metavar="SRC")
@click.option("--aside", metavar="DIR", help="Where to keep the home's newer events. Default: beside the home.")
@json_option
def restore(source: str, aside: str | None, as_json: bool) -> None:
    """Go back to a backup. What has been erased or unshared since stays so."""
    from max3.storage.log.writer import SHARES_WITHDRAWN

    done = connect().restore(source, aside=aside)
    lines = [f"Restored {done.events:,} events."]
    if done.newer_kept_in:
        lines.append(f"The home had {done.newer:,} events that the backup lacks. It is kept in {done.newer_kept_in}.")
        lines.append("Restore from there to undo this, or delete it: later erasures don't reach it.")
    lines += [SHARES_WITHDRAWN] if done.shares_withdrawn else []
    show(done._asdict(), as_json, *lines)


COMMANDS = (backup, restore)
