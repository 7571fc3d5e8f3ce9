"""The log commands. They read its files directly, so they work while MAX is down."""

import time
from typing import TYPE_CHECKING

import click

from max3.config.errors import DamageError, MaxError
from max3.config.home import Home
from max3.events.conversation import ReplyGiven
from max3.events.envelope import Event
from max3.interfaces.cli.output import connect, json_option, show, user_option

if TYPE_CHECKING:
    from max3.storage.log.view import LogView

FOLLOW_S = 0.2


def _home() -> Home:
    home = Home.locate()
    if not home.log.exists() and not home.read_only:
        raise MaxError(f"There is no log in {home.root}. Check MAX3_HOME, or run `max3 up` to begin one.")
    return home


def _view(user: str | None, types: tuple[str, ...] = (), correlation_id: str | None = None) -> "LogView":
    from max3.storage.log.view import LogView

    resident = connect(user)
    return LogView(resident.home, resident.user, types, correlation_id)


def _fields(event: Event) -> dict[str, object]:
    envelope = {key: value for key, value in event._asdict().items() if key not in ("micros", "table", "payload")}
    return {**envelope, "time": event.time, "type": event.payload.type, "payload": event.payload}


@click.group()
def log() -> None:
    """Read, check and repair the event log."""


@log.command()
@click.option("-n", "--lines", type=click.IntRange(0), default=20, show_default=True, help="How many events.")
@click.option("-f", "--follow", is_flag=True, help="Keep printing new ones.")
@click.option("--type", "types", multiple=True, help="A type, a prefix such as knowledge, or a glob. Repeatable.")
@user_option
@json_option
def tail(lines: int, follow: bool, types: tuple[str, ...], user: str | None, as_json: bool) -> None:
    """Print the latest events: the household's, and your own."""
    view = _view(user, types)
    events = view.last(lines)
    while True:
        for event in events:
            when = f"{event.time.astimezone():%Y-%m-%d %H:%M:%S}"
            line = f"{event.seq:>6}  {when}  {event.correlation_id}  {event.payload.type}  {event.payload.story()}"
            show(_fields(event), as_json, line)
        if not follow:
            return
        time.sleep(FOLLOW_S)
        events = view.unread()


@log.command("show")
@click.argument("correlation_id")
@user_option
@json_option
def story(correlation_id: str, user: str | None, as_json: bool) -> None:
    """Tell one turn as a story."""
    events = _view(user, correlation_id=correlation_id.upper()).unread()
    if not events:
        raise MaxError("You have no turn with that correlation ID. Find one with `max3 log tail`, or check --user.")
    lines = [f"Turn {events[0].correlation_id}, {events[0].time.astimezone():%Y-%m-%d %H:%M:%S %Z}"]
    for event in events:
        lines.append(f"{(event.micros - events[0].micros) / 1000:>+8.0f} ms  #{event.seq}  {event.payload.story()}")
        if isinstance(event.payload, ReplyGiven):
            lines += [f"{'':13}because: {link}" for link in event.payload.answer.chain]
    show({"events": [_fields(event) for event in events]}, as_json, *lines)


@log.command()
@json_option
def verify(as_json: bool) -> None:
    """Check every checksum, position and key. Fails if anything is damaged or lost."""
    from max3.storage.log.audit import audit
    from max3.storage.log.reader import LogReader

    home = _home()
    try:
        found = audit(home, LogReader(home).decode)
    except DamageError as error:
        show({"ok": False, "damage": str(error)}, as_json)
        raise
    tail_report = found.tail_report()
    summary = {"ok": not found.lost, "events": found.events, "segments": len(found.segments), "tail": tail_report}
    if found.lost:
        show(summary, as_json)
        raise MaxError(f"{tail_report} The next start records that and goes on.")
    notes = [f"{tail_report} The next start sets it aside."] if tail_report else []
    show(summary, as_json, f"The log is sound: {found.events:,} events in {len(found.segments):,} segments.", *notes)


@log.command()
@json_option
def repair(as_json: bool) -> None:
    """Set damage aside, keep all that still reads, and say what was lost."""
    from max3.storage.log import repair as repairing
    from max3.storage.log.writer import SHARES_WITHDRAWN

    if connect().status().running:
        raise MaxError("MAX is running, and a repair needs the log to itself. Run `max3 down` first.")
    done = repairing.repair(_home())
    lines = [loss.describe() for loss in done.lost] or ["No event was lost."]
    lines += [f"The damaged files are kept in {done.set_aside}."] if done.set_aside else []
    lines += [f"Wrote a lost tombstone again, for {done.erased_again:,} events."] if done.erased_again else []
    lines += [SHARES_WITHDRAWN] if done.shares_withdrawn else []
    lines += ["If anyone was marked as a child, check `max3 members`."] if done.lost else []
    show(done, as_json, *(lines if done.rewritten or done.erased_again else ["The log needs no repair."]))
