"""One page of what is held on a member, the newest first or, given a query, the best match first."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple, get_args

from max3.actors.exchange.tending.report import Browse, Group, Item, Page
from max3.actors.memory.facts.fact import Fact
from max3.actors.memory.facts.holdings import status
from max3.actors.memory.facts.view import View
from max3.actors.reports import Held
from max3.events.household import HOUSEHOLD

MOST_NEAR = 8  # of those found by meaning alone: further down, a search only lists what is least unlike the query
RANKED = 50  # hits that are put in order of relevance; any other with the words follows, the newest first
NEAR = 0.5  # of the best score: beside a good answer, a far weaker one is only clutter
GROUPS: dict[str, Group] = {"fact": "facts", "past fact": "past", "corrected fact": "past"}


class Row(NamedTuple):
    """An `Item` to be. Only a page's worth is made, as there may be thousands."""

    ids: Sequence[str]  # a fact that was told twice is one row, under its last ID
    kind: str
    text: str
    time: datetime
    source: str | None
    audience: Collection[str]
    said: str | None = None
    teller: str | None = None
    is_near: bool = False

    def item(self, view: View) -> Item:
        names, fields = view.names | {HOUSEHOLD: HOUSEHOLD}, self._asdict()
        shared_with = tuple(sorted({names[each] for each in fields.pop("audience") if each in names}))
        return Item(id=fields.pop("ids")[-1], shared_with=shared_with, **fields)


def rows(view: View, others: Iterable[Held]) -> list[Row]:
    """`others` are the member's passages, reminders and so on."""
    found = [Row([held.id], held.kind, held.text, held.time, held.source, held.shared_with) for held in others]
    for kind, tellings in _told(view):
        fact, words = tellings[-1], view.statement(tellings[-1])
        audience = [each for told in tellings for each in view.audience(told)]  # the view gives only the reader's own
        teller, said = None if fact.owner == view.reader else view.names[fact.owner], words.text if words else None
        found.append(
            Row([told.id for told in tellings], kind, fact.said.text, fact.said.at, None, audience, said, teller)
        )
    return sorted(found, key=attrgetter("time"))[::-1]


def _told(view: View) -> Iterator[tuple[str, list[Fact]]]:
    tellings: dict[tuple[str, object], list[Fact]] = {}
    for fact in (*view.own, *(lent for lent in view.borrowed if not view.is_mistaken(lent))):
        tellings.setdefault((status(fact, view), fact.gist if fact.said.relation else fact.id), []).append(fact)
    return ((kind, facts) for (kind, _), facts in tellings.items())


def page(request: Browse, view: View, found: list[Row], scores: dict[str, float]) -> Page:
    """`scores` are those of the IDs that the query recalls."""
    groups: dict[Group, list[Row]] = {group: [] for group in get_args(Group)}
    for row in _matching(request.query, view, found, scores) if request.query else found:
        for group in _groups(row):
            groups[group].append(row)
    shown = groups[request.group][request.offset :][: request.count]
    return Page(items=[row.item(view) for row in shown], counts={name: len(each) for name, each in groups.items()})


def _groups(row: Row) -> list[Group]:
    if row.teller:
        return ["lent"]
    own: list[Group] = ["all", GROUPS.get(row.kind, "documents" if row.source else "other")]
    return [*own, "shared"] if row.audience else own


def _matching(query: str, view: View, found: list[Row], scores: dict[str, float]) -> list[Row]:
    """Half a word matches too, since people search as they type. A statement's score is that of its facts."""
    scores = scores | {fact.id: score for each, score in scores.items() for fact in view.stated_in([each])}
    words, exact, near = query.casefold().split(), [], []

    def score(row: Row) -> float:
        return max(scores.get(each, 0) for each in row.ids)

    for row in found:
        text = f"{row.text} {row.source or ''} {row.teller or ''}".casefold()
        if all(word in text for word in words):
            exact.append(row)
        elif not scores.keys().isdisjoint(row.ids):
            near.append(row._replace(is_near=True))
    bar = NEAR * max(scores.values(), default=0)
    near = [row for row in nlargest(MOST_NEAR, near, key=score) if score(row) >= bar]
    ranked = sorted(exact, key=score, reverse=True) + near
    return sorted(ranked, key=lambda row: (row.is_near, GROUPS.get(row.kind) == "past"))  # what still holds first
