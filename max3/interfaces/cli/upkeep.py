"""repairs and doctor."""

from collections.abc import Iterator

import click

from max3.actors.runtime.upkeep.report import Repair
from max3.config.errors import MaxError
from max3.config.home import Home
from max3.interfaces.cli.output import json_option, show
from max3.interfaces.clients.upkeep import UpkeepClient
from max3.interfaces.doctor import examine
from max3.interfaces.doctor.report import Finding

LATEST = 20  # JSON has them all
MARKS = {"ok": "ok", "note": "note", "failure": "FAIL"}


def _told(entry: Repair) -> Iterator[str]:
    fault = entry.fault.replace("_", " ")
    yield f"{entry.time.astimezone():%Y-%m-%d %H:%M:%S}  {fault} ({entry.subject}): {entry.outcome}"
    yield from (f"    {line}" for line in (entry.diagnosis, entry.repair, entry.remedy) if line)


@click.command()
@json_option
def repairs(as_json: bool) -> None:
    """List the faults that MAX has found in itself, and what it did about each."""
    found = UpkeepClient(Home.locate()).repairs()  # without the settings, so that a bad one can't stand in the way
    earlier = [f"{len(found) - LATEST:,} earlier ones are left out. --json has them all."] * (len(found) > LATEST)
    lines = [line for entry in found[-LATEST:] for line in _told(entry)]
    show({"repairs": found}, as_json, *earlier, *lines or ["Nothing has needed repair."])


def _found(finding: Finding) -> Iterator[str]:
    yield f"{MARKS[finding.status]:<5} {finding.check:<12} {finding.detail}"
    if finding.remedy:
        yield f"{'':<18} $ {finding.remedy}"


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Check the install, devices, models, ports, permissions and log, and name each remedy. It changes nothing."""
    found = examine()
    show(found, as_json, *(line for finding in found.findings for line in _found(finding)))
    if failed := [finding.check for finding in found.findings if finding.status == "failure"]:
        raise MaxError(f"The doctor found failures in: {', '.join(dict.fromkeys(failed))}. Each has its remedy above.")
    if not as_json:
        click.echo("Nothing is wrong.")


COMMANDS = (repairs, doctor)
