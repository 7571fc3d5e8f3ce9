"""Decide which of a source's entities MAX already knows. The log records the result, so replay never decides again."""

from collections import defaultdict
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from max3.events.rows import Rows
from max3.events.vocabulary import COUNTRIES, PLACES, THING, WITHIN, WORDS, Relation, Role, name_key

SHARED = PLACES - {"river"} | {"language", "currency"}  # what two curated sources can both know
NOTABLE = 5.0  # a bare name in a user's file means a city only if it is of about 100,000 people, or a capital


@dataclass
class Candidate:
    id: str
    name: str
    category: str
    prominence: float
    description: str
    keys: dict[str, str] = field(default_factory=dict)  # each name's key and role
    within: set[str] = field(default_factory=set)


def among(table: pa.Table, column: str, values: pa.Array | pa.ChunkedArray | list[str]) -> pa.Table:
    return table.filter(pc.is_in(table[column], pa.array(values, pa.string()) if isinstance(values, list) else values))


def _candidates(rows: Rows, entities: pa.Table) -> dict[str, Candidate]:
    found: dict[str, Candidate] = {}
    for row in entities.select(["id", "name", "category", "prominence", "description"]).to_pylist():
        found.setdefault(row["id"], Candidate(**row | {"description": row["description"] or ""}))
    names = among(rows.names, "entity", entities["id"]).select(["entity", "key", "role"])
    for entity, key, role in zip(*names.to_pydict().values(), strict=True):
        if found[entity].keys.get(key) != Role.NAME:
            found[entity].keys[key] = role
    return found


def _places(rows: Rows) -> dict[str, Candidate]:
    found = _candidates(rows, among(rows.entities, "category", sorted(SHARED)))
    parents: dict[str, list[str]] = defaultdict(list)
    facts = among(among(rows.facts, "relation", list(WITHIN)), "subject", list(found))
    for part, whole in zip(facts["subject"].to_pylist(), facts["object"].to_pylist(), strict=True):
        parents[part].append(whole)
    uses = among(among(rows.facts, "relation", [Relation.CURRENCY]), "object", list(found))
    for country, currency in zip(uses["subject"].to_pylist(), uses["object"].to_pylist(), strict=True):
        parents[currency].append(country)
    for place in found.values():
        frontier = {place.id}
        while frontier := {whole for part in frontier for whole in parents.get(part, ())} - place.within:
            place.within |= frontier
    return found


def _match_curated(old: dict[str, Candidate], new: dict[str, Candidate]) -> dict[str, str]:
    """Namesakes of one category, one to one. Cities must also agree on their country and state."""
    by_key: dict[str, list[Candidate]] = defaultdict(list)
    for known in old.values():
        for key in known.keys:
            by_key[key].append(known)
    links: dict[str, str] = {}

    def same_region(a: Candidate, b: Candidate) -> bool:
        ours, theirs = a.within & old.keys(), {links[ref] for ref in b.within if ref in links}
        states = [{ref for ref in side if old[ref].category == "state"} for side in (ours, theirs)]
        if all(states):
            return bool(states[0] & states[1])
        countries = [{ref for ref in side if old[ref].category in COUNTRIES} for side in (ours, theirs)]
        return bool(countries[0] & countries[1]) or mentions(b, a) or mentions(a, b)

    def mentions(described: Candidate, other: Candidate) -> bool:
        """Whether a gloss names the other's state or country: all that WordNet says of some towns and currencies."""
        regions = filter(None, (old.get(ref) or new.get(ref) for ref in other.within))
        names = [region.name for region in regions if region.category in COUNTRIES | {"state"}]
        return any(name in described.description for name in names)

    def same_kind(a: Candidate, b: Candidate) -> bool:
        return a.category == b.category and a.category not in ("city", "place", "currency")

    def same_land(a: Candidate, b: Candidate) -> bool:  # WordNet has Aruba as an island, and Monaco as a country
        return {a.category, b.category} & COUNTRIES != set() and {a.category, b.category} <= COUNTRIES | {"place"}

    def same_city(a: Candidate, b: Candidate) -> bool:
        return a.category == b.category == "city" and same_region(a, b)

    def same_money(a: Candidate, b: Candidate) -> bool:  # many currencies are "the dollar"
        same_name = name_key(a.name.partition(" (")[0]) == name_key(b.name.partition(" (")[0])
        is_former = "former" in a.description + b.description
        return a.category == b.category == "currency" and not is_former and (same_name or same_region(a, b))

    def same_city_state(a: Candidate, b: Candidate) -> bool:
        return {a.category, b.category} == {"city", "territory"} and a.name == b.name

    for fits in (same_kind, same_land, same_city, same_money, same_city_state):
        pairs = []
        for b in new.values():
            for a in {a.id: a for key in b.keys for a in by_key.get(key, ())}.values():
                shared = a.keys.keys() & b.keys.keys()
                same_name = name_key(a.name) == name_key(b.name)
                if fits(a, b):
                    strength = sum(a.keys[key] == b.keys[key] == Role.NAME for key in shared)
                    pairs.append((strength + same_name, b.prominence, a.prominence, a.id, b.id))
        taken = set(links.values())
        for *_, known, ref in sorted(pairs, reverse=True):
            if ref not in links and known not in taken:
                links[ref] = known
                taken.add(known)
    return links


def _match_things(things: pa.Table, curated: Rows) -> dict[str, str]:
    """The curated entity that each bare name from a user's file means, where that is clear."""
    names = curated.names.filter(pc.equal(curated.names["role"], Role.NAME.value))
    things = things.filter(things["number"].is_null())
    spellings = pa.table({"key": pa.array(map(name_key, things["name"].to_pylist()), pa.string())})
    spellings = spellings.append_column("thing", things["id"]).append_column("spelling", things["name"])
    entities = curated.entities.select(["id", "name", "category", "prominence"])
    readings: dict[str, list[tuple[float, int, str]]] = defaultdict(list)
    for row in (
        spellings.join(names, "key", join_type="inner").join(entities, "entity", "id", join_type="inner").to_pylist()
    ):
        if row["category"] == THING or row["category"] in WORDS:
            continue
        if row["category"] in SHARED or row["prominence"]:
            # A surname alone, or a small town's name, is more likely someone or something of the household's.
            clear = row["prominence"] >= NOTABLE if row["category"] in PLACES else row["category"] in SHARED
            clear = (clear or " " in row["key"]) and (row["category"] != "currency" or row["rank"] == 0)
            clear = clear and (len(row["key"]) > 3 or row["spelling"] == row["form"] or row["category"] in COUNTRIES)
            if row["category"] == "currency" and " " not in row["key"]:
                clear = row["name"].lower().startswith(row["key"])
        else:  # "dog" is the word; "Apple" may well be something else
            clear = row["spelling"] == row["form"] or (row["spelling"].islower() and row["form"].islower())
        if clear:
            is_word = row["spelling"].islower() and row["form"].islower() and not row["rank"]
            readings[row["thing"]].append((row["prominence"] + 7 * is_word, -row["rank"], row["entity"]))
    return {thing: max(found)[-1] for thing, found in readings.items()}


def _curated(rows: Rows) -> Rows:
    return Rows(*(table.filter(table["curated"]) for table in rows))


def _links(known: Rows, new: Rows, curated: bool) -> dict[str, str]:
    if not curated:
        unseen = new.entities.filter(pc.invert(pc.is_in(new.entities["ref"], known.entities["ref"])))
        return _match_things(unseen, _curated(known))
    ours = pc.is_in(known.entities["ref"], new.entities["ref"])
    others = _curated(known._replace(entities=known.entities.filter(pc.invert(ours))))
    only_named = pc.invert(pc.is_in(known.entities["id"], _curated(known).entities["id"]))
    things = _match_things(known.entities.filter(only_named), new)
    return {ref: thing for thing, ref in things.items()} | _match_curated(_places(others), _places(new))


def linked(known: Rows, new: Rows, curated: bool) -> Rows:
    """`new` with MAX's IDs in place of the source's refs. A ref that was seen before keeps its ID."""
    links = _links(known, new, curated)
    seen = known.entities
    refs = pa.chunked_array([*seen["ref"].chunks, pa.array(links, pa.string())])
    ids = pa.chunked_array([*seen["id"].chunks, pa.array(links.values(), pa.string())])

    def mapped(table: pa.Table, *columns: str) -> pa.Table:
        for name in columns:
            column = pc.coalesce(ids.take(pc.index_in(table[name], refs)), table[name])
            table = table.set_column(table.schema.get_field_index(name), name, column)
        return table

    return Rows(mapped(new.entities, "id"), mapped(new.names, "entity"), mapped(new.facts, "subject", "object"))
