"""voice train-wake and voice wake. Neither starts MAX."""

import json

import click

from max3.actors.reports import Progress
from max3.config.extras import require_extra
from max3.config.home import Home
from max3.config.models import made_models
from max3.config.settings import load_settings
from max3.interfaces.cli.output import ProgressBar, json_option, show


@click.command("train-wake")
@click.argument("phrase")
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option("--recording", "recordings", metavar="FILE", multiple=True, help="The same as giving a FILE.")
@json_option
def train_wake(phrase: str, files: tuple[str, ...], recordings: tuple[str, ...], as_json: bool) -> None:
    """Learn a wake phrase, in a few minutes. Each FILE is a recording of someone saying it once; none is needed."""
    require_extra("voice")
    from max3.perception.wake.training import read_recording, train

    home, bar = Home.locate(), ProgressBar()
    folder = made_models("wake")
    try:
        head = train(phrase, [*map(read_recording, files + recordings)], lambda *step: bar(Progress(*step)))
    finally:
        bar(None)
    path, quoted = head.save(folder), json.dumps(head.phrase)
    show(
        {"phrase": head.phrase, "path": path},
        as_json,
        f"Learned {quoted}. Try it with `max3 voice wake FILE --phrase {quoted}`.",
        f"To use it, set voice.wake_phrase: put `wake_phrase = {quoted}` under [voice] in {home.config}.",
    )


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--phrase", help="Default: the voice.wake_phrase setting.")
@json_option
def wake(files: tuple[str, ...], phrase: str | None, as_json: bool) -> None:
    """Count how often each recording would wake MAX."""
    require_extra("voice")
    from max3.perception.audio import read_audio
    from max3.perception.transcriber import Transcriber
    from max3.perception.wake import WakeWord

    settings = load_settings(Home.locate())
    word = WakeWord(settings.voice.wake_phrase if phrase is None else phrase, Transcriber(settings))
    found = [{"path": path, "detections": word.count(read_audio(path))} for path in files]
    show({"files": found}, as_json, *(f"{each['detections']}  {each['path']}" for each in found))


COMMANDS = (train_wake, wake)
