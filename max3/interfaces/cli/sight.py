"""The camera, faces and things."""

import click

from max3.events.household import member_name
from max3.interfaces.cli.output import connect, json_option, show, user_option

STATES = {
    "off": "The camera is off. To turn it on, set vision.enabled to true in config.toml and run `max3 down`.",
    "dormant": "The camera is dormant. `max3 sight wake` wakes it.",
    "ambient": "The camera is ambient: a frame every three seconds.",
    "conversation": "The camera is in conversation: a frame a second, between turns.",
    "enrolment": "The camera is enrolling a face.",
}


@click.group()
def sight() -> None:
    """The camera, faces and things. It needs the vision extra."""


@sight.command()
@json_option
def status(as_json: bool) -> None:
    """Say what the camera is doing, and who is present."""
    found = connect().sight.status()
    people = [f"Present: {', '.join(found.present) or 'nobody'}.", f"Enrolled: {', '.join(found.enrolled)}."]
    show(found, as_json, STATES[found.state], *(people if found.enrolled else ()), *found.problems)


@sight.command()
@json_option
def sleep(as_json: bool) -> None:
    """Release the camera until it is woken."""
    state = connect().sight.sleep()
    show({"state": state}, as_json, "The camera is already off." if state == "off" else STATES[state])


@sight.command()
@json_option
def wake(as_json: bool) -> None:
    """Wake a camera that was put to sleep."""
    state = connect().sight.wake()
    show({"state": state}, as_json, STATES[state])


@sight.command()
@click.argument("user")
@click.argument("files", nargs=-1)
@json_option
def enroll(user: str, files: tuple[str, ...], as_json: bool) -> None:
    """Learn a face from pictures or, given none, from the camera. Only numbers are kept."""
    resident, name = connect(), member_name(user)
    if not files and resident.sight.status().state in ("ambient", "conversation"):
        click.echo("Face the camera alone, and turn your head a little…", err=True)
    count = resident.sight.enroll(name, files)
    show({"user": name, "prints": count}, as_json, f"Enrolled {name}, from {count} picture{'s' * (count > 1)}.")


@sight.command()
@click.argument("user")
@json_option
def forget(user: str, as_json: bool) -> None:
    """Erase a member's face prints, and when they came and went."""
    name = member_name(user)
    is_erased = connect().sight.forget(name)
    line = f"The face of {name} is forgotten." if is_erased else f"MAX holds no face prints of {name}."
    show({"user": name, "erased": is_erased}, as_json, line)


@sight.command()
@click.argument("files", nargs=-1, required=True)
@json_option
def identify(files: tuple[str, ...], as_json: bool) -> None:
    """Say whose faces are in some pictures."""
    found = connect().sight.identify(files)
    named = [[f"{face.member or 'a stranger'} ({face.score:.2f})" for face in file.faces] for file in found]
    lines = [f"{file.path}: {', '.join(faces) or 'no face'}" for file, faces in zip(found, named, strict=True)]
    show({"files": found}, as_json, *lines)


@sight.command()
@click.argument("file", required=False)
@user_option
@json_option
def look(file: str | None, user: str | None, as_json: bool) -> None:
    """Say who and what is in a picture or, given none, in front of the camera."""
    found = connect(user).sight.look(file)
    show(found, as_json, found.text)


@sight.command()
@click.argument("folder")
@json_option
def accuracy(folder: str, as_json: bool) -> None:
    """Measure the face pack on a folder with a folder of pictures for each person. Nothing is kept."""
    found = connect().sight.accuracy(folder)
    counts = {
        "Recognised": found.recognised,
        "Without exactly one face": found.no_face,
        "Taken for someone else": found.confused,
        "Accepted as a stranger": found.strangers_accepted,
    }
    lines = [f"{label}: {count:,} ({count / found.tried:.1%})" for label, count in counts.items()]
    show(found._asdict(), as_json, f"Tried {found.tried:,} pictures of {found.people:,} people.", *lines)
