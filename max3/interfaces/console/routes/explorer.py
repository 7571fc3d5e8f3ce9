"""The Brain view's graph explorer."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import AwareDatetime

from max3.actors.exchange.exploring.report import FIRST_FEW, MOST_LISTED, Neighbourhood, Node
from max3.interfaces.console.access import Client

router = APIRouter(prefix="/api/brain", tags=["Brain"])


@router.get("/beginnings")
def beginnings(resident: Client) -> list[Node]:
    """Some things that are worth a look, you among them."""
    return resident.explorer.beginnings()


@router.get("/find")
def find_things(resident: Client, text: str) -> list[Node]:
    """Things by name, from the world graph and from your own and shared facts."""
    return resident.explorer.find(text)


@router.get("/thing")
def thing(
    resident: Client,
    id: str,
    as_of: AwareDatetime | None = None,
    relation: str | None = None,
    most: Annotated[int, Query(ge=1, le=MOST_LISTED)] = FIRST_FEW,
) -> Neighbourhood:
    """A thing's facts, up to `most` of each relation, each with its confidence and sources.

    `as_of` leaves out what MAX learned later. What has since been erased or unshared is never shown.
    """
    return resident.explorer.visit(id, as_of=as_of, relation=relation, most=most)
