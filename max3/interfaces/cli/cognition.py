"""judge and hypotheses."""

from typing import get_args

import click

from max3.actors.skills.cognition.report import Hypothesis
from max3.events.cognition import Mode
from max3.interfaces.cli.batch import one_or_batch, run_batch
from max3.interfaces.cli.output import connect, json_option, show, user_option


@click.command()
@click.argument("claim", nargs=-1)
@user_option
@click.option("--batch", is_flag=True, help="Read JSON Lines of claim and user; print a JSON line for each.")
@json_option
def judge(claim: tuple[str, ...], user: str | None, batch: bool, as_json: bool) -> None:
    """Check a claim against the evidence."""
    said, cognition = one_or_batch(claim, batch), connect(user).cognition
    if batch:
        run_batch("claim", ("user",), cognition.judge)
        return
    found = cognition.judge(said)
    verdict = f"{found.verdict}; {found.rung}; confidence that it is true {found.confidence:.2f}"
    evidence = (f"Evidence: {link}" for link in found.evidence)
    missing = (f"Missing: {each}" for each in found.missing)
    held = ["Held as a hypothesis until there is evidence; max3 hypotheses lists it."] * found.held
    show(found, as_json, found.text, verdict, *evidence, *missing, *held)


def _line(held: Hypothesis) -> str:
    sources = ", ".join(dict.fromkeys(each.source for each in held.sources))
    cited = f"  [{sources}]" if sources else ""
    return f"{held.held_at.astimezone():%Y-%m-%d}  {held.status:8}  {held.origin:5}  {held.claim}{cited}"


@click.command()
@user_option
@click.option("--mode", type=click.Choice(get_args(Mode)), help="First set how much MAX checks for this member.")
@json_option
def hypotheses(user: str | None, mode: Mode | None, as_json: bool) -> None:
    """List the claims that wait for evidence, and those that it has settled."""
    cognition = connect(user).cognition
    if mode:
        cognition.set_mode(mode)
    found = cognition.hypotheses()
    show(found, as_json, f"Fact checking is {found.mode}.", *(list(map(_line, found.hypotheses)) or ["No hypotheses."]))


COMMANDS = (judge, hypotheses)
