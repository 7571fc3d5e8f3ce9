"""Making a cluster of several machines."""

import signal
import sys

import click

from max3.actors.runtime.roles.report import ROLES
from max3.config.home import Home


@click.group()
def node() -> None:
    """Make a cluster of several machines. They share the token in ~/.ray/auth_token."""
    for ending in (signal.SIGTERM, signal.SIGHUP):  # as Ctrl-C does, these leave nothing of Ray's behind
        signal.signal(ending, lambda *_: sys.exit())


@node.command()
@click.argument("address", metavar="HOST:PORT")
def head(address: str) -> None:
    """Start a cluster at this address of the home machine, until Ctrl-C. It makes a token if there is none."""
    from max3.interfaces import nodes

    nodes.head(Home.locate(), address, click.echo)


@node.command()
@click.argument("address", metavar="HOST:PORT")
@click.argument("roles", nargs=-1, required=True, type=click.Choice(ROLES))
def join(address: str, roles: tuple[str, ...]) -> None:
    """Offer this machine's work to the cluster at that address, until Ctrl-C. It rejoins by itself."""
    from max3.interfaces import nodes

    nodes.join(Home.locate(), address, roles, click.echo)
