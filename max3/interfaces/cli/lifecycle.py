"""up, down, status and models."""

import click

from max3.actors.reports import ActorStatus, Status
from max3.config.errors import MaxError
from max3.config.extras import require_extra
from max3.config.home import Home
from max3.config.models import embedder
from max3.config.settings import load_settings
from max3.interfaces.cli.observer import STILL_AUTONOMOUS
from max3.interfaces.cli.output import connect, json_option, show


@click.command()
@click.option("--ray-address", metavar="HOST:PORT", help="Join this Ray cluster instead of starting a private one.")
@json_option
def up(ray_address: str | None, as_json: bool) -> None:
    """Start MAX and wait until it is ready."""
    resident = connect()
    resident.up(ray_address)
    if resident.settings.no_autonomy and resident.observer.proposals().autonomy:
        raise MaxError(STILL_AUTONOMOUS)
    show(as_json and resident.status(), as_json, f"MAX is running in {resident.home.root}.")


@click.command()
@json_option
def down(as_json: bool) -> None:
    """Stop MAX."""
    from max3.actors.router.served import ready_server
    from max3.interfaces.console import process as console
    from max3.interfaces.processes import stop

    home = Home.locate()  # without the settings, so that a bad one can't stand in the way
    console.stop(home)  # first, or an open page could start MAX again
    was_running = stop(home)
    model = ["Its language model is still served. `max3 llm stop` frees that memory."] if ready_server(home) else []
    show({"running": False}, as_json, "MAX has stopped." if was_running else "MAX was not running.", *model)


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Say whether MAX is running, without starting it."""
    found = connect().status()
    state = ("running" if found.running else "not running") + (", read-only" if found.read_only else "")
    actors = [_actor(each) for each in found.actors]
    if any(each.pid is None for each in found.actors):
        actors.append("MAX restarts an actor that has died or hung, by itself. `max3 repairs` says what it did.")
    actors += [
        f"Event {position} crashed {a.name} and is set aside. After an upgrade, run `max3 retry`."
        for a in found.actors
        for position in a.set_aside
    ]
    show(
        found,
        as_json,
        f"MAX is {state}. {found.events:,} events in {found.home}.",
        *actors,
        *_cluster(found),
        *found.notices,
    )


def _actor(actor: ActorStatus) -> str:
    position = "-" if actor.position is None else f"{actor.position:,}"
    return f"  {actor.name:<13} pid {actor.pid or '-':<8} at {position:<9} {actor.problem or 'healthy'}"


def _cluster(found: Status) -> list[str]:
    if len(found.nodes) < 2:
        return []
    nodes = [f"  {node.address:<15} {node.state:<8} {node.problem or ', '.join(node.roles)}" for node in found.nodes]
    roles = [
        f"  {role.role:<6} {f'on {role.node}' if role.node else 'at home':<18} {role.calls:,} calls answered elsewhere"
        + (f". {role.problem}" if role.problem else "")
        for role in found.roles
    ]
    return ["Nodes:", *map(str.rstrip, nodes), *(["Roles:", *roles] if roles else [])]


@click.group()
def models() -> None:
    """Manage the models."""


@models.command()
@click.option("--voice", is_flag=True, help="Also those that listen and speak.")
@click.option("--vision", is_flag=True, help="Also the one that sees things.")
@json_option
def fetch(voice: bool, vision: bool, as_json: bool) -> None:
    """Download the models now, so that MAX never needs the network."""
    settings = load_settings(Home.locate())
    found = {"embedder": embedder(settings.models).obtain() / settings.models.embedder_file}
    if vision:
        require_extra("vision")
        from max3.perception import sight

        found["detr"] = sight.fetch(settings)
    if voice:
        require_extra("voice")
        from max3.interfaces.voice import engines

        found |= engines.fetch(settings)
    show(found, as_json, *(f"The {name} model is ready." for name in found))


COMMANDS = (up, down, status, models)
