"""proposals and growth."""

from typing import get_args

import click

from max3.actors.exchange.tuning.docket import Proposal
from max3.actors.observer.report import Measure, Period
from max3.actors.observer.wording import SHORT_ID
from max3.interfaces.cli.output import connect, inherited, json_option, show, user_option

STILL_AUTONOMOUS = (
    "The MAX that is running was started without MAX3_NO_AUTONOMY, so its autonomy is still on. "
    "Put `no_autonomy = true` at the top of config.toml, which a service reads too, and run `max3 down`."
)


def _lines(proposal: Proposal) -> list[str]:
    stage, end = proposal.stage.replace("_", " "), proposal.until
    until = f" until {end.astimezone():%Y-%m-%d %H:%M:%S}" if end else ""
    head = f"{proposal.id[-SHORT_ID:]}  {proposal.time.astimezone():%Y-%m-%d %H:%M}  {stage}{until}: {proposal.action}"
    return [head, f"{' ' * SHORT_ID}  {proposal.evidence} {proposal.why}".rstrip()]


@click.group(invoke_without_command=True)
@user_option
@json_option
@click.pass_context
def proposals(context: click.Context, user: str | None, as_json: bool) -> None:
    """List what MAX has proposed after watching itself, and where each stands."""
    if context.invoked_subcommand is None:
        resident = connect(user)
        found = resident.observer.proposals()
        lines = [line for each in found.proposals for line in _lines(each)] or ["MAX has proposed nothing."]
        if not found.autonomy:
            lines.append("MAX3_NO_AUTONOMY is set, so it proposes nothing, and no change of its own is in force.")
        elif resident.settings.no_autonomy:
            lines.append(STILL_AUTONOMOUS)
        show(found, as_json, *lines)


@proposals.command()
@click.argument("proposal", metavar="[ID]", required=False)
@user_option
@json_option
def cancel(proposal: str | None, user: str | None, as_json: bool) -> None:
    """Stop a proposal or undo its change. By default, the one that is under way."""
    user, as_json = inherited(user, as_json)
    found = connect(user).observer.cancel(proposal)
    show(found, as_json, *_lines(found))


@proposals.command()
@click.argument("proposal", metavar="[ID]", required=False)
@user_option
@json_option
def approve(proposal: str | None, user: str | None, as_json: bool) -> None:
    """Let a proposal that waits for an adult go ahead."""
    user, as_json = inherited(user, as_json)
    found = connect(user).observer.approve(proposal)
    show(found, as_json, *_lines(found))


def _told(measure: Measure) -> list[str]:
    def figure(value: float, samples: int) -> str:
        return f"{value:{'.1%' if measure.unit == 'share' else ',.0f'}} (n = {samples:,})"

    whole = "no samples yet" if measure.value is None else figure(measure.value, measure.samples)
    points = (f"  {point.period}  {figure(point.value, point.samples)}" for point in measure.points)
    return [f"{measure.title}: {whole}", f"  {measure.definition}", *points, ""]


@click.command()
@click.option("--by", type=click.Choice(get_args(Period)), default="day", show_default=True, help="The period.")
@user_option
@json_option
def growth(by: str, user: str | None, as_json: bool) -> None:
    """Report answer rate, prediction accuracy, gaps closed and repairs over time. This never starts MAX."""
    found = connect(user).observer.growth(by)
    show(found, as_json, *(line for measure in found.measures for line in _told(measure)), found.note)


COMMANDS = (proposals, growth)
