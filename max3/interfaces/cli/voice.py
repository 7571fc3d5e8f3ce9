"""listen, and the voice commands. Engines are imported only once the extra is known to be there."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from max3.actors.requests import Personal
from max3.config.errors import MaxError
from max3.config.extras import require_extra
from max3.events.voice import Tuning
from max3.interfaces.cli import wake
from max3.interfaces.cli.output import connect, json_option, printable, show, user_option
from max3.interfaces.client import moment

if TYPE_CHECKING:
    from max3.interfaces.voice.ear import Recognised
    from max3.interfaces.voice.mouth import Spoken

LONGEST_TURN_S = 120
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
speaker_option = click.option("--user", help="Take every voice to be this member's. Default: recognise each.")


def _tell(line: str) -> None:
    click.echo(printable(line), err=True)


def _turn_lines(turn: dict[str, Any]) -> list[str]:
    if not turn["reply"]:
        return ["MAX heard no request." if turn["woke"] else "MAX did not hear its wake word. --no-wake needs none."]
    return [f"{turn['speaker'] or 'guest'}> {turn['transcript']}", f"max> {turn['reply']}"]


@click.command()
@speaker_option
@click.option("--json", "as_json", is_flag=True, help="Print a JSON line for each turn.")
def listen(user: str | None, as_json: bool) -> None:
    """Talk to MAX through the microphone and the loudspeaker."""
    require_extra("voice")
    from max3.interfaces.voice.listening import Listener
    from max3.interfaces.voice.speaking import Display
    from max3.perception.devices import hushed_drivers

    is_watched = sys.stdout.isatty()  # a service's log can't forget

    def on_turn(heard: "Recognised", spoken: "Spoken") -> None:
        if as_json or is_watched:
            show(spoken.report(heard), as_json, *_turn_lines(spoken.report(heard)))

    def on_announcement(text: str) -> None:
        if is_watched and not as_json:
            show(text, False, f"max> {text}")

    try:
        with hushed_drivers():
            Listener(connect(), user, Display(on_turn, on_announcement, _tell)).run()
    except KeyboardInterrupt:
        os._exit(130)  # the devices are closed, and a usual exit would wait for the engines' threads


@click.group(commands=wake.COMMANDS)
def voice() -> None:
    """Enrol and tune voices, train a wake word, or take a turn from a recording."""


@voice.command()
@click.argument("recording", type=FILE)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write the spoken reply to this WAV file.")
@click.option("--no-wake", is_flag=True, help="The recording needs no wake word.")
@speaker_option
@click.option("--at", metavar="TIME", help="This turn's “now”, in ISO 8601.")
@json_option
def turn(recording: Path, out: Path | None, no_wake: bool, user: str | None, at: str | None, as_json: bool) -> None:
    """Answer one recording."""
    require_extra("voice")
    from max3.interfaces.voice import engines
    from max3.interfaces.voice.recording import take_turn
    from max3.perception.audio import read_audio, write_wav

    audio, when, resident = read_audio(recording, LONGEST_TURN_S), moment(at), connect()
    if out and out.exists() and out.samefile(recording):
        raise MaxError("The reply would overwrite the recording. Give another --out.")
    if out and not os.access(out if out.exists() else out.parent, os.W_OK):
        raise MaxError(f"{out} can't be written. Give an --out in a folder that exists.")
    found, reply = take_turn(resident, engines.load(resident, user, _tell, wake=not no_wake), audio, when)
    if out:
        write_wav(out, reply)
    show(found, as_json, *_turn_lines(found))


@voice.command()
@click.argument("user")
@click.argument("files", nargs=-1, type=FILE)
@json_option
def enroll(user: str, files: tuple[Path, ...], as_json: bool) -> None:
    """Teach MAX a member's voice, from recordings or else the microphone. Only numbers are kept."""
    require_extra("voice")
    from max3.interfaces.voice import enrolling
    from max3.perception.speakers import load_encoder

    name, resident = Personal.parse({"user": user}).user, connect()
    clips, encoder = enrolling.read_clips(files), load_encoder(resident.settings)
    clips = clips or enrolling.record_clips(resident.settings.voice, lambda sentence: _tell(f"Say: {sentence}"))
    count = enrolling.enroll(resident, encoder, name, clips)
    show({"user": name, "encoder": encoder.name, "prints": count}, as_json, f"MAX now knows {name}'s voice.")


@voice.command()
@click.argument("user")
@json_option
def forget(user: str, as_json: bool) -> None:
    """Erase a member's voiceprints."""
    connect().voice.unenroll(user)
    show({"user": user}, as_json, f"MAX no longer knows {user}'s voice.")


@voice.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@json_option
def identify(files: tuple[Path, ...], as_json: bool) -> None:
    """Say whose voice is in each recording."""
    require_extra("voice")
    from max3.interfaces.voice.ear import Identifier
    from max3.interfaces.voice.enrolling import LONGEST_FILE_S
    from max3.perception.audio import read_audio

    identifier = Identifier(connect(), None, _tell)
    speakers = [identifier.by_voice(read_audio(path, LONGEST_FILE_S)) for path in files]
    rows = [{"path": path, "speaker": who.name, "why": who.why} for path, who in zip(files, speakers, strict=True)]
    show({"files": rows}, as_json, *(f"{row['path']}: {row['speaker'] or row['why']}" for row in rows))


def _knobs(command: Callable[..., None]) -> Callable[..., None]:
    for name, field in reversed(Tuning.model_fields.items()):
        bounds = " to ".join(f"{getattr(limit, 'ge', getattr(limit, 'le', 0)):g}" for limit in field.metadata)
        described = f"{field.description}{f', from {bounds}' if bounds else ''}. Default: {field.default}."
        command = click.option(f"--{name}", type=float if bounds else str, help=described)(command)
    return command


@voice.command()
@user_option
@_knobs
@click.option("--wake-threshold", type=float, help="Between 0 and 1: lower wakes more readily for this member.")
@click.option("--reset", is_flag=True, help="Start from the defaults.")
@json_option
def tune(user: str | None, reset: bool, as_json: bool, **knobs: Any) -> None:
    """Show or change how MAX sounds to a member."""
    resident, changes = connect(user), {name: value for name, value in knobs.items() if value is not None}
    client, name = resident.voice, resident.user
    profile = client.tune(name, reset=reset, **changes) if changes or reset else client.profile(name)
    now = profile.tuning.model_dump() | {"wake_threshold": profile.wake_threshold}
    show(now, as_json, *(f"{knob:<15} {'usual' if value is None else value}" for knob, value in now.items()))


@voice.command()
@json_option
def devices(as_json: bool) -> None:
    """List the microphones and loudspeakers."""
    require_extra("voice")
    from max3.perception.devices import devices

    found = devices()
    lines = [f"{one.name}  ({', '.join(role for role in one._fields[1:] if getattr(one, role))})" for one in found]
    show({"devices": [one._asdict() for one in found]}, as_json, *(lines or ["There are no sound devices."]))


COMMANDS = (listen, voice)
