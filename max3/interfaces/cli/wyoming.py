"""Serving Home Assistant."""

import click

from max3.config.errors import MaxError
from max3.config.extras import require_extra
from max3.events.household import GUEST
from max3.interfaces.cli.output import connect
from max3.interfaces.client import Resident


@click.command()
@click.option("--host", help="The address to listen on. Default: the wyoming.host setting, 127.0.0.1.")
@click.option("--port", type=click.IntRange(0, 65535), help="Default: the wyoming.port setting, 10500.")
@click.option("--user", help="The member whom every client speaks as. Default: the wyoming.member setting, or a guest.")
def wyoming(host: str | None, port: int | None, user: str | None) -> None:
    """Serve speech to text, conversation and speech to Home Assistant, until Ctrl-C."""
    if host is not None and not host.strip():
        raise MaxError("The host is empty. Give an address such as 127.0.0.1.")
    require_extra("voice")
    import asyncio

    from max3.interfaces.wyoming.identity import Identity
    from max3.interfaces.wyoming.server import Server, exposure, is_exposed, listen
    from max3.interfaces.wyoming.services import Services
    from max3.perception.synthesis import Synthesizer
    from max3.perception.transcriber import Transcriber

    with connect(GUEST) as resident:
        settings = resident.settings
        listener = listen(host or settings.wyoming.host, settings.wyoming.port if port is None else port)
        address, port = click.get_current_context().with_resource(listener).getsockname()[:2]
        identity = Identity(settings.wyoming.member if user is None else user, is_exposed(address))
        resident.up()
        is_guest = identity.require(resident) == GUEST
    engines = Transcriber(settings), Synthesizer(settings)
    services = Services(lambda: Resident(resident.home.root, GUEST), identity, *engines)
    if is_exposed(address):
        click.echo(exposure(is_guest), err=True)
    who = "a guest" if is_guest else "the chosen member"
    click.echo(f"Serving Wyoming on {address} port {port}, as {who}. Ctrl-C stops it.")
    asyncio.run(Server(services).serve(listener))
