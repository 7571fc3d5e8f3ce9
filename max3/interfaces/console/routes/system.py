"""The System view: actors, resources, sources, proposals, repairs, growth and the timings of a turn."""

import time
from contextlib import suppress
from typing import Annotated

import psutil
from fastapi import APIRouter, HTTPException, Path

from max3.actors.exchange.tuning.docket import Proposal
from max3.actors.fetcher.report import Overview
from max3.actors.observer.report import Growth, Period, Proposals, Topology, Waterfall
from max3.actors.reports import ActorStatus
from max3.actors.runtime.upkeep.report import Repair
from max3.events.registry import Record
from max3.interfaces.console.access import Client

router = APIRouter(prefix="/api/system", tags=["System"])
Id = Annotated[str, Path(pattern="^[0-9A-HJKMNP-TV-Za-hjkmnp-tv-z]{26}$")]
MOST_REPAIRS = 200


class Vital(ActorStatus):
    lag: int | None  # events
    memory: int | None = None  # bytes, with each shared page split between those that share it
    cpu_s: float | None = None  # since it started


class Vitals(Record):
    at_s: float  # on a steady clock, so that two readings give a load
    running: bool
    events: int
    actors: list[Vital]
    notices: list[str]
    memory: int  # the machine's, in bytes, as are the next two
    spare_memory: int
    spare_disk: int


def _vital(actor: ActorStatus, events: int) -> Vital:
    vital = Vital(**dict(actor), lag=None if actor.position is None else max(0, events - actor.position))
    with suppress(psutil.Error):
        if actor.pid:
            process = psutil.Process(actor.pid)
            memory = getattr(held := process.memory_full_info(), "pss", held.rss)
            return vital.model_copy(update={"memory": memory, "cpu_s": sum(process.cpu_times()[:2])})
    return vital


@router.get("/topology")
def topology(resident: Client) -> Topology:
    """The managers, and the event types that each folds and reacts to, from the registry."""
    return resident.observer.topology()


@router.get("/vitals")
def vitals(resident: Client) -> Vitals:
    """Each actor's health, lag, memory and processor time. Asking holds off no idle work."""
    status, memory = resident.status(), psutil.virtual_memory()
    return Vitals(
        actors=[_vital(actor, status.events) for actor in status.actors],
        at_s=time.monotonic(),
        running=status.running,
        events=status.events,
        notices=status.notices,
        memory=memory.total,
        spare_memory=memory.available,
        spare_disk=psutil.disk_usage(status.home).free,
    )


@router.get("/sources")
def sources(resident: Client) -> Overview:
    """The online sources, and the member's own lookups and curiosity's that wait or are dead."""
    return resident.sources.overview()


@router.get("/proposals")
def proposals(resident: Client) -> Proposals:
    """What MAX has proposed after watching itself."""
    return resident.observer.proposals()


@router.post("/proposals/{proposal}/cancel")
def cancel(proposal: Id, resident: Client) -> Proposal:
    """Stop a proposal, or undo its change. Any member may."""
    return resident.observer.cancel(proposal)


@router.post("/proposals/{proposal}/approve")
def approve(proposal: Id, resident: Client) -> Proposal:
    """Let a proposal that waits go ahead. Only an adult may."""
    return resident.observer.approve(proposal)


@router.get("/repairs")
def repairs(resident: Client) -> list[Repair]:
    """The latest repairs, the oldest first."""
    return resident.upkeep.repairs()[-MOST_REPAIRS:]


@router.get("/growth")
def growth(resident: Client, by: Period = "day") -> Growth:
    """Measures from the log over time, each with its definition and its samples."""
    return resident.observer.growth(by)


@router.get("/turns/{turn}", responses={404: {"description": "No such turn of this member's"}})
def waterfall(turn: Id, resident: Client) -> Waterfall:
    """The timings of one of the member's own turns. Another member's is as one that doesn't exist."""
    if not (found := resident.observer.turn(turn)):
        raise HTTPException(404, "You have no such turn. It may have expired or been forgotten.")
    return found
