"""The `max3` command. Each module here holds a few related commands."""

import io
import sys

import click

from max3.config.errors import explain
from max3.interfaces.cli import (
    backup,
    books,
    cognition,
    console,
    emotion,
    household,
    identity,
    knowledge,
    learn,
    lifecycle,
    llm,
    log,
    mcp,
    morality,
    node,
    observer,
    reflection,
    review,
    service,
    sight,
    sources,
    talk,
    upkeep,
    voice,
    workspaces,
    wyoming,
)
from max3.interfaces.cli.output import printable

cli = click.Group(
    "max3",
    commands=[
        *talk.COMMANDS,
        *console.COMMANDS,
        *voice.COMMANDS,
        *knowledge.COMMANDS,
        *sources.COMMANDS,
        *books.COMMANDS,
        *mcp.COMMANDS,
        *workspaces.COMMANDS,
        *identity.COMMANDS,
        *cognition.COMMANDS,
        *emotion.COMMANDS,
        *llm.COMMANDS,
        *morality.COMMANDS,
        *reflection.COMMANDS,
        *observer.COMMANDS,
        *review.COMMANDS,
        *household.COMMANDS,
        *backup.COMMANDS,
        *lifecycle.COMMANDS,
        *service.COMMANDS,
        *upkeep.COMMANDS,
        learn.learn,
        log.log,
        node.node,
        sight.sight,
        wyoming.wyoming,
    ],
    help="MAX, an offline AI resident. Start with `max3 chat`. MAX3_HOME names its home folder.",
    context_settings={"help_option_names": ["-h", "--help"]},
)
click.version_option(package_name="max3")(cli)


def _summarise(group: click.Group) -> None:
    """List each command by its whole first sentence, which click would cut short."""
    for command in group.commands.values():
        command.short_help = " ".join((command.help or "").split()).partition(". ")[0].rstrip(".") + "."
        if isinstance(command, click.Group):
            _summarise(command)


_summarise(cli)


def main() -> None:
    """Every failure is one line on stderr."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        sys.exit(cli.main(prog_name="max3", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "max3"
        cause = error.format_message().rstrip(".")
        message, code = f"{cause}{'' if cause.endswith(('?', '?)')) else '.'} See `{command} --help`.", 2
    except click.Abort:
        sys.exit(130)
    except Exception as error:
        message, code = explain(error), 1
    click.echo(f"max3: {printable(message)}", err=True)
    sys.exit(code)
