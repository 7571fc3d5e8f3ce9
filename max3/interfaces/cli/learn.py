"""learn: status, train, predict, tune, rollback and eval."""

from collections.abc import Iterator

import click

from max3.actors.learner.report import Checked, LearnerStatus, Predicted
from max3.actors.requests import MOST_HITS
from max3.events.learning import Accuracy
from max3.interfaces.cli.output import ProgressBar, connect, json_option, show
from max3.interfaces.clients.learner import evaluate

LATEST = 10  # lines of each history; JSON has more
RETRAINS = "The present net serves until one with the new setting is trained; `max3 learn train` does that now."


@click.group()
def learn() -> None:
    """See and steer what MAX learns from its world knowledge."""


def _scores(found: Accuracy) -> str:
    return f"MRR {found.mrr:.3f}, first {found.hits1:.0%}, top ten {found.hits10:.0%}"


def _rounded(value: object) -> object:
    return f"{value:.3g}" if isinstance(value, float) else value


def _check(check: Checked) -> str:
    parts = [f"{check.new:,} new", *([f"{check.unseen:,} with unseen symbols"] if check.unseen else [])]
    if check.accuracy:
        parts += [f"{'the rest: ' * bool(check.unseen)}{_scores(check.accuracy)}"]
        parts += [f"first of all {check.overall:.0%}"] * bool(check.unseen)
    return f"  {check.time.astimezone():%Y-%m-%d %H:%M}  {'; '.join(parts)}"


def _lines(found: LearnerStatus) -> Iterator[str]:
    progress = "" if found.progress is None else f" ({found.progress:.0%})"
    yield f"The learner {'has' if found.state == 'failed' else 'is'} {found.state}{progress}." + (
        "" if found.detail.lower() == found.state else f" {found.detail}."
    )
    if found.facts or found.pending:
        waiting = f"; {found.pending:,} more to read" * bool(found.pending)
        yield f"Learned: {found.facts:,} facts about {found.symbols:,} symbols{waiting}."
    if held := found.held_out:
        yield f"Held out ({held.queries:,} queries): {_scores(held)}, calibration error {held.calibration_error:.3f}."
    if found.accuracy:
        yield "New facts, as predicted before they were learned:"
        yield from map(_check, found.accuracy[-LATEST:])
    if found.settings:
        yield f"Settings: {', '.join(f'{name} {_rounded(value)}' for name, value in found.settings.items())}."
    if found.trials:
        yield f"Trials: {len(found.trials)}, of which {sum(trial.wins for trial in found.trials)} won."
    for each in found.changes[-LATEST:]:
        yield f"  {each.time.astimezone():%Y-%m-%d %H:%M}  {each.action} {each.change}"


@learn.command()
@json_option
def status(as_json: bool) -> None:
    """Show what is learned, and how well new facts were predicted."""
    found = connect().learner.status()
    show(found, as_json, *_lines(found))


@learn.command()
@json_option
def train(as_json: bool) -> None:
    """Learn now, without waiting for quiet, and wait until it is done."""
    found = connect().learner.train()
    show(found, as_json, *_lines(found))


def _guesses(found: Predicted) -> Iterator[str]:
    if found.known:
        more = f" and {len(found.known) - LATEST} more" * (len(found.known) > LATEST)
        yield f"Known: {', '.join(thing.name for thing in found.known[:LATEST])}{more}."
    ends = ("?", found.subject.name) if found.reverse else (found.subject.name, "?")
    yield f"{'Further guesses' if found.known else 'Guesses'} for ({ends[0]}, {found.relation}, {ends[1]}):"
    yield from (f"  {guess.probability:>6.1%}  {guess.name}" for guess in found.candidates)
    yield f"Margin: {found.margin:.1%}."
    for reason in found.reasons:
        sources = ", ".join(citation.source for citation in reason.sources)
        yield f"{'Because' if reason.kind == 'path' else 'A similar case:'} {reason.text} (from {sources})."


@learn.command()
@click.argument("subject")
@click.argument("relation")
@click.option("-k", "count", type=click.IntRange(1, MOST_HITS), default=10, show_default=True, help="How many.")
@click.option("--reverse", is_flag=True, help="Take the name for the object, and guess the subject.")
@json_option
def predict(subject: str, relation: str, count: int, reverse: bool, as_json: bool) -> None:
    """Guess the object of a fact, with the odds and the reasons."""
    found = connect().learner.predict(subject, relation, k=count, reverse=reverse)
    show(found, as_json, *_guesses(found))


@learn.command()
@json_option
def tune(as_json: bool) -> None:
    """Try a neighbouring setting now, and adopt it if it wins by more than seed noise."""
    trial = connect().learner.tune()
    story = f"{trial.story()[0].upper()}{trial.story()[1:]}."
    show(trial, as_json, story, f"Adopted. {RETRAINS}" if trial.wins else "It did not win, so nothing has changed.")


@learn.command()
@json_option
def rollback(as_json: bool) -> None:
    """Undo the last change of a setting. It won't be adopted again."""
    change = connect().learner.rollback()
    show(change, as_json, f"{change.setting} is back from {change.after} to {change.before}.", RETRAINS)


@learn.command("eval")
@click.argument("folder", metavar="DIR")
@click.option("--top", metavar="FILE", help="Write each test triple's ten best objects and subjects, as JSON Lines.")
@json_option
def evaluate_command(folder: str, top: str | None, as_json: bool) -> None:
    """Train and score on DIR's train.txt, valid.txt and test.txt. This never starts MAX."""
    found = evaluate(folder, top, ProgressBar())
    scores = "MRR {mrr:.3f}, hits@1 {hits1:.3f}, hits@10 {hits10:.3f}, calibration error {calibration_error:.3f}"
    show(found, as_json, f"{scores}. Trained in {{train_seconds:.1f}} s.".format(**found))
