"""feel."""

import click

from max3.actors.emotion.report import Reading
from max3.interfaces.cli.batch import one_or_batch, run_batch_together
from max3.interfaces.cli.output import connect, json_option, show, user_option

BAR = 20  # characters


def _lines(reading: Reading) -> list[str]:
    shade = "" if reading.shade == reading.label else f" ({reading.shade})"
    notes = ", as you taught me" * reading.corrected + ", from the words alone" * (reading.basis == "words")
    return [
        f"{reading.label}{shade}, confidence {reading.confidence:.2f}{notes}",
        f"valence {reading.valence:+.2f}, arousal {reading.arousal:.2f}, intensity {reading.intensity:.2f}",
        "",
        *(f"{name:<13}{'█' * round(BAR * share):·<{BAR}} {share:.2f}" for name, share in reading.plutchik.items()),
    ]


@click.command()
@click.argument("text", nargs=-1)
@user_option
@click.option("--correct", metavar="LABEL", help="Teach MAX that you mean this feeling by such words.")
@click.option("--batch", is_flag=True, help="Read JSON Lines of text and user; print a JSON line for each.")
@json_option
def feel(text: tuple[str, ...], user: str | None, correct: str | None, batch: bool, as_json: bool) -> None:
    """Read the feeling in a text."""
    said, emotion = one_or_batch(text, batch), connect(user).emotion
    if batch and correct is not None:
        raise click.UsageError("Give --correct one text, not --batch")
    if batch:
        run_batch_together("text", ("user",), emotion.request, emotion.feel_all)
    else:
        reading = emotion.feel(said) if correct is None else emotion.correct(said, correct)
        show(reading, as_json, *_lines(reading))


COMMANDS = (feel,)
