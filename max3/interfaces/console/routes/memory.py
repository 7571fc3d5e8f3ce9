"""The Memory view: what is held on the member, and acts on one item by its ID."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field

from max3.actors.exchange.tending.report import Done, Group, Loss, Page
from max3.actors.requests import MOST_HITS, RequestId
from max3.events.household import HOUSEHOLD
from max3.events.registry import Record
from max3.interfaces.console.access import Client

router = APIRouter(prefix="/api/memory", tags=["Memory"])


class Keyed(Record, defer_build=False):  # FastAPI warns of a body whose model is built late
    key: RequestId | None = Field(default=None, description="A ULID. A request sent twice under one happens once.")


class Zoned(Keyed):
    zone: str | None = Field(default=None, max_length=64, description="The IANA zone in which times are meant.")


class Correction(Zoned):
    text: str = Field(description="What is true instead, as a sentence.")


class Sharing(Keyed):
    audience: str = Field(default=HOUSEHOLD, description="A member's name, or `household` for everyone.")


@router.get("/items")
def browse(
    resident: Client,
    query: str = "",
    group: Group = "all",
    offset: Annotated[int, Query(ge=0)] = 0,
    count: Annotated[int, Query(ge=1, le=MOST_HITS)] = 50,
) -> Page:
    """A page of what is held on you, the newest or best match first. The group `lent` is what others have shared."""
    return resident.memory.browse(query, group=group, offset=offset, count=count)


@router.post("/items/{id}/correct")
def correct(resident: Client, id: str, correction: Correction) -> Done:
    """Mark a fact of yours as mistaken, and keep a sentence in its place. The new fact is private."""
    return Done(text=resident.memory.correct(id, correction.text, key=correction.key, zone=correction.zone))


@router.post("/items/{id}/share")
def share(resident: Client, id: str, sharing: Sharing) -> Done:
    """Share a fact of yours with one member or with everyone."""
    return Done(text=resident.memory.share(id, sharing.audience, key=sharing.key))


@router.post("/items/{id}/unshare")
def unshare(resident: Client, id: str, sharing: Sharing) -> Done:
    """Take a fact back from one member or from everyone, and erase the replies that repeated it to others."""
    return Done(text=resident.memory.unshare(id, sharing.audience, key=sharing.key))


@router.get("/items/{id}/loss")
def loss(resident: Client, id: str) -> Loss:
    """All of yours that forgetting this item would take."""
    return resident.memory.loss(id)


@router.post("/items/{id}/forget")
def forget(resident: Client, id: str, request: Keyed) -> Done:
    """Erase an item of yours and its traces, for good, as a spoken request does."""
    return Done(text=resident.memory.forget(id, key=request.key))


@router.get("/export")
def export(resident: Client, response: Response) -> dict[str, Any]:
    """Your memories, turns and other events, as `max3 export` gives them."""
    response.headers["Content-Disposition"] = 'attachment; filename="max-export.json"'
    return resident.export()
