"""weigh, and morality: decisions, outcome, weights and rollback."""

from collections.abc import Iterator, Sequence

import click

from max3.actors.morality.report import Debate, Verdict, Version, View
from max3.actors.morality.wording import REPLIES, UNCHECKED
from max3.interfaces.cli.output import connect, json_option, show, user_option


def _views(views: Sequence[View], debate: Debate | None) -> Iterator[str]:
    for view in views:
        yield ""
        yield f"{view.name.capitalize()}  {view.score:.2f}"
        yield from (f"  {line}" for line in view.considerations or ["Nothing close."])
    if debate:
        yield from ("", debate.text)


def _verdict(found: Verdict) -> Iterator[str]:
    yield f"{found.decision.capitalize()}. {found.reason}"
    yield f"The weighted mean is {found.mean:.2f}, by version {found.version} of the weights."
    if found.chance is None:
        yield "The net predicts nothing, as no action of this kind has a recorded outcome."
    else:
        yield f"The net gives it a {found.chance:.0%} chance of turning out well."
    if found.id:
        yield f"Record how it went with `max3 morality outcome {found.id} good` or `bad`."
    yield from _views(found.lenses, found.debate) if found.kinds else ()


def _version(found: Version) -> str:
    weights = ", ".join(f"{lens} {weight:.3f}" for lens, weight in found.weights.items())
    return f"Version {found.version} ({found.cause}): {weights}"


@click.command()
@click.argument("text")
@click.option("--action", is_flag=True, help="TEXT is something that MAX might do: accept, defer or reject it.")
@user_option
@json_option
def weigh(text: str, action: bool, user: str | None, as_json: bool) -> None:
    """Show six views on a dilemma, and the debate between the two most opposed. It picks no winner."""
    client = connect(user).morality
    if action:
        verdict = client.judge(text)
        show(verdict, as_json, *_verdict(verdict))
        return
    found = client.weigh(text)
    notes = ["", " ".join([REPLIES["closing"], REPLIES["scores"], REPLIES["modest"], UNCHECKED])]
    views = [*_views(found.lenses, found.debate), *notes] if found.themes else []
    show(found, as_json, *filter(None, [found.guidance, found.summary]), *views)


@click.group()
def morality() -> None:
    """Decisions on MAX's own actions, and what it learns from how they turn out."""


@morality.command()
@user_option
@json_option
def decisions(user: str | None, as_json: bool) -> None:
    """List the decisions on MAX's own proposals and on yours."""
    found = connect(user).morality.decisions()
    lines = [
        f"{each.id}  {each.time.astimezone():%Y-%m-%d %H:%M}  {each.told()}{f' [{each.outcome}]' * bool(each.outcome)}"
        for each in found
    ]
    show({"decisions": found}, as_json, *(lines or ["There are none. `max3 weigh --action TEXT` makes one."]))


@morality.command()
@click.argument("decision")
@click.argument("result", type=click.Choice(["good", "bad"], case_sensitive=False))
@user_option
@json_option
def outcome(decision: str, result: str, user: str | None, as_json: bool) -> None:
    """Record how the action of a decision turned out. That moves the weights, and trains the net."""
    found = connect(user).morality.outcome(decision, good=result == "good")
    show(found, as_json, _version(found))


@morality.command()
@json_option
def weights(as_json: bool) -> None:
    """List every version of the lenses' weights. The last is in force."""
    found = connect().morality.weights()
    show({"versions": found}, as_json, *map(_version, found))


@morality.command()
@click.argument("version", type=click.IntRange(0), required=False)
@json_option
def rollback(version: int | None, as_json: bool) -> None:
    """Take back the latest outcome that still stands, or return to VERSION."""
    found = connect().morality.rollback(version)
    show(found, as_json, _version(found))


COMMANDS: tuple[click.Command, ...] = (weigh, morality)
