"""The world graph for the explorer: find a thing, and list what is known of it, now or at an earlier moment."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from max3.actors.exchange.exploring.facets import openers, world_facet
from max3.actors.exchange.exploring.report import Branch, Link, Moment, Neighbourhood, Node, Standing, Visit, Witness
from max3.actors.knowledge.answering.senses import proper_senses, senses
from max3.actors.knowledge.answering.spelling import near_names
from max3.events.qualifiers import Qualifiers
from max3.events.vocabulary import FORMER, ONE_VALUED, PLACES, THING, WORDS, Relation, name_key
from max3.storage.graph.engine import Edge, Entity, Naming
from max3.storage.graph.revisions import BUILT_IN
from max3.storage.graph.world import Fact, World

MOST_FOUND = 12
MOST_OWN_OPENERS = 3
WELL_KNOWN = 5.0  # prominence: a city of 100,000. A smaller place's name is as likely a friend's
FAMOUS = 5.7  # from here a name comes before a word that is spelt the same: Turkey, not Bath


class Ended(NamedTuple):
    """An ingest."""

    position: int
    moment: Moment


def node_of(entity: Entity) -> Node:
    is_figure = entity.number is not None and entity.name.isdigit() and entity.number >= 10_000  # and so no year
    name = f"{int(entity.name):,}" if is_figure and entity.name[0] != "0" and entity.name.isascii() else entity.name
    return Node(id=entity.id, name=name, category=entity.category, description=entity.description)


def _meanings(namings: Iterable[Naming]) -> list[Entity]:
    def is_foremost(entity: Entity) -> bool:
        return entity.prominence >= FAMOUS or entity.category == THING

    ranked = sorted(namings, key=lambda n: (n.role != "name", not is_foremost(n.entity), n.entity.category in WORDS))
    return [naming.entity for naming in ranked]


def find(world: World, text: str) -> list[Node]:
    """What it names, then what it is the start of or, failing both, what it may be a slip for."""
    if not (words := tuple(name_key(text).split())):
        return []
    exact, begun = _meanings(senses(world, words)), world.starting_with(" ".join(words), MOST_FOUND)
    slips = [] if exact or begun else near_names(world, words, 2)
    near = [entity for name, _ in slips for entity in _meanings(world.named(name))[:2]]
    kept = max(MOST_FOUND // 2, MOST_FOUND - len(begun))  # a word of thirty senses leaves room for "Paris" after "par"
    found = {entity.id: entity for entity in (*exact[:kept], *begun, *exact, *near)}
    return [_as_sought(world, entity, words) for entity in list(found.values())[:MOST_FOUND]]


def _as_sought(world: World, entity: Entity, words: tuple[str, ...]) -> Node:
    """With the name that matched, if that is another: "frump (dog)"."""
    node, key = node_of(entity), " ".join(words)
    forms = [] if key in name_key(entity.name) else [form for form in world.names(entity) if key in name_key(form)]
    return node.model_copy(update={"name": f"{node.name} ({forms[0]})"}) if forms else node


def beginnings(world: World) -> list[Node]:
    """Things with much to see: some of the starter knowledge's, and the busiest of the household's own files."""
    known = [each for name in openers() for each in _meanings(world.named(name_key(name)))[:1]]
    return [node_of(entity) for entity in dict.fromkeys([*known[:1], *world.busiest(MOST_OWN_OPENERS), *known])]


def meant_by(world: World, key: str) -> Entity | None:
    """What a member surely means by a proper name, if anything."""
    named = (naming.entity for naming in proper_senses(world, tuple(key.split())) if name_key(naming.form) == key)
    best = max(named, key=lambda entity: entity.prominence, default=None) if key else None
    if not best or not best.prominence:
        return None
    is_known_place = best.category in PLACES and best.prominence >= WELL_KNOWN
    return best if is_known_place or best.category in (THING, "language") or " " in key else None


def names_for(world: World, entity: Entity) -> list[str]:
    """The keys by which a member would mean it."""
    keys = dict.fromkeys(map(name_key, world.names(entity)))
    return [key for key in keys if (meant := meant_by(world, key)) and meant.id == entity.id]


def neighbourhood(world: World, entity: Entity, visit: Visit, ingests: Sequence[Ended]) -> Neighbourhood:
    """Half an ingest is never shown, so a fact is known from when its ingest ended."""
    ended = [each.position for each in ingests if visit.as_of is None or each.moment.time <= visit.as_of]
    until, sides = max(ended, default=0), {False: world.leaving(entity), True: world.arriving(entity)}
    branches = []
    for is_inward, edges in sides.items():
        by_relation: dict[str, list[Edge]] = defaultdict(list)
        for edge in edges:
            if edge.event <= until and visit.relation in (None, edge.relation):
                by_relation[edge.relation].append(edge)
        branches += [_branch(world, entity, each, is_inward, visit.most, until) for each in by_relation.values()]
    ends = [each.position for each in ingests]
    changes = {bisect_left(ends, event) for event in {edge.event for edges in sides.values() for edge in edges}}
    moments = tuple(ingests[n].moment for n in sorted(changes) if n < len(ingests))
    node = node_of(entity if entity.event <= until else entity._replace(description=None))
    return Neighbourhood(node=node, branches=tuple(_once_each(branches)), moments=moments)


def _once_each(branches: list[Branch]) -> list[Branch]:
    """Peru borders Chile and Chile borders Peru, and one line says both."""

    def said(branch: Branch) -> tuple[str, int, frozenset[str]]:
        return branch.relation, branch.total, frozenset(link.other.id for link in branch.links)

    outward = {said(branch) for branch in branches if not branch.is_inward}
    return [branch for branch in branches if not branch.is_inward or said(branch) not in outward]


def _branch(world: World, entity: Entity, edges: list[Edge], is_inward: bool, most: int, until: int) -> Branch:
    """Only the few that are shown are weighed, since a hub has thousands."""
    relation, others = edges[0].relation, {edge.other.id: edge.other for edge in edges}
    shown = sorted(others.values(), key=lambda other: (-other.prominence, other.name, other.id))[:most]
    links: list[Link] = []
    for other in shown:
        subject, target = (other, entity) if is_inward else (entity, other)
        given = [edge for edge in edges if edge.other.id == other.id]
        rivals = edges if not is_inward else [edge._replace(other=entity) for edge in given]
        if is_inward and relation in ONE_VALUED:
            rivals = [edge for edge in world.leaving(other) if edge.relation == relation and edge.event <= until]
        if is_inward or not links:
            facts = world.weigh(subject, rivals)
        own = [fact for fact in facts if fact.object.id == target.id]
        links.append(_link(world, other, own, given, _standing(own[0], facts)))
    category = Counter(other.category for other in others.values()).most_common(1)[0][0]
    links.sort(key=lambda link: link.standing == "overruled")
    facet = world_facet(relation, category)
    return Branch(facet=facet, relation=relation, is_inward=is_inward, total=len(others), links=tuple(links))


def _standing(fact: Fact, rivals: Sequence[Fact]) -> Standing:
    if fact.relation.startswith(FORMER):
        return "past"
    if any(rival.overruled for rival in rivals):
        return "overruled" if fact.overruled else "prevails"
    # Nothing says how many values any other relation may have, so they conflict only if each source gives just one.
    sources = Counter(citation.source for rival in rivals for citation in rival.citations)
    is_split = len({rival.object.id for rival in rivals}) > 1 and max(sources.values()) == 1
    return "disputed" if is_split and fact.relation not in BUILT_IN else "holds"


def _link(world: World, other: Entity, facts: list[Fact], edges: list[Edge], standing: Standing) -> Link:
    """There are several `facts` where the same thing held at several times."""
    cited = {citation for fact in facts for citation in fact.citations}
    given = {world.provenance[edge.event].citation: edge for edge in sorted(edges, key=lambda edge: edge.event)}
    witnesses = [Witness(confidence=edge.confidence, **dict(each)) for each, edge in given.items() if each in cited]
    node, is_area = node_of(other), facts[0].relation == Relation.AREA and other.number is not None
    return Link(
        other=node.model_copy(update={"name": f"{other.number:,.10g} km²"}) if is_area else node,
        confidence=max(fact.confidence for fact in facts),
        standing=standing,
        note="; ".join(filter(None, (_period(Qualifiers.of(fact.note)) for fact in facts))) or None,
        witnesses=tuple(witnesses),
    )


def _period(held: Qualifiers) -> str:
    parts = {"from": held.start, "until": held.end, "as of": held.at}
    return " ".join(f"{word} {date}" for word, date in parts.items() if date)
