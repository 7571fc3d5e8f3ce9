"""state, pause, resume, journal, dream, dreams and lessons."""

import click

from max3.actors.reflection.report import GAUGES, Dreams, Gauge, Rest
from max3.interfaces.cli.output import connect, json_option, show, user_option

LATEST_DAYS, LATEST_DREAMS = 7, 9  # JSON has them all


def _rest(rest: Rest) -> str:
    until = f"{rest.until.astimezone():%Y-%m-%d %H:%M:%S}" if rest.until else "`max3 resume`"
    return f"MAX is resting until {until}. It still answers, and reminders still come."


def _gauge(name: str, gauge: Gauge) -> str:
    return f"  {name:<13}{'' if gauge.value is None else f'{gauge.value:.2f}':<6}{gauge.word:<12}{gauge.reason}"


@click.command()
@user_option
@json_option
def state(user: str | None, as_json: bool) -> None:
    """Show MAX's energy, fatigue, restlessness and satisfaction, with the reasons."""
    found = connect(user).reflection.state()
    gauges = (_gauge(name, getattr(found, name)) for name in GAUGES)
    show(found, as_json, "Readings of MAX's own work, from 0 to 1:", *gauges, *[_rest(found)] * found.resting)


@click.command()
@click.option("--for", "duration", metavar="DURATION", help="Such as 45m or '2 hours'. Default: until `max3 resume`.")
@json_option
def pause(duration: str | None, as_json: bool) -> None:
    """Let MAX rest: stop its background work."""
    rest = connect().reflection.pause(duration)
    show(rest, as_json, _rest(rest))


@click.command()
@json_option
def resume(as_json: bool) -> None:
    """End a rest."""
    was_resting = connect().reflection.resume()
    show(Rest(resting=False), as_json, "Background work goes on." if was_resting else "MAX was not resting.")


@click.command()
@click.option("--day", help="today, yesterday or a date such as 2027-03-01. Default: the latest days.")
@click.option("--write", is_flag=True, help="First write it up to now, without waiting for the day to end.")
@json_option
def journal(day: str | None, write: bool, as_json: bool) -> None:
    """Read MAX's journal of its own work."""
    reflection = connect().reflection
    found = reflection.journal(day)  # first, so that a bad day writes nothing
    if write:
        reflection.write()
        found = reflection.journal(day)
    lines = [f"{each.day}{'' if each.written else ' (so far)'}  {each.text}" for each in found.entries[-LATEST_DAYS:]]
    nothing = "No entry. The journal covers MAX's own work, and never anyone's conversations."
    show(found, as_json, *lines or [nothing if found.enabled else "The setting reflection.journal is off."])


def _show_dreams(found: Dreams, as_json: bool) -> None:
    lines = [
        f"  {each.time.astimezone():%Y-%m-%d %H:%M}  What if {each.claim}? ({each.confidence:.0%}: {each.reason})"
        for each in found.dreams[-LATEST_DREAMS:]
    ]
    show(found, as_json, "Speculation, held as hypotheses and never as facts:" if lines else found.detail, *lines)


@click.command()
@json_option
def dream(as_json: bool) -> None:
    """Dream now: look for links between distant parts of world knowledge."""
    _show_dreams(connect().reflection.dream(), as_json)


@click.command()
@json_option
def dreams(as_json: bool) -> None:
    """List what MAX has dreamt."""
    _show_dreams(connect().reflection.dreams(), as_json)


@click.command()
@user_option
@json_option
def lessons(user: str | None, as_json: bool) -> None:
    """List what MAX has learned from a member's corrections."""
    found = connect(user).reflection.lessons()
    show({"lessons": found}, as_json, *[each.text for each in found] or ["No lessons yet."])


COMMANDS = (state, pause, resume, journal, dream, dreams, lessons)
