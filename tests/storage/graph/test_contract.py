"""What either engine must do, on disk and in memory."""

import multiprocessing
from datetime import UTC, datetime, timedelta

import pyarrow as pa
import pytest

from max3.config.errors import MaxError
from max3.events.conversation import Citation
from max3.events.rows import Rows
from max3.events.vocabulary import name_key
from max3.sources.reading import Builder
from max3.storage.graph import guard
from max3.storage.graph.world import Provenance, World
from tests.storage.graph.engines import EngineProcess

SOURCES = {1: ("Atlas", True), 2: ("mine.csv", False), 3: ("mine.csv", False), 4: ("yours.csv", False)}
ATLAS, MINE, MINE_AGAIN, YOURS = SOURCES
MONDAY = datetime(2027, 3, 1, tzinfo=UTC)
PROVENANCE = {
    event: Provenance(Citation(source=source, retrieved_at=MONDAY + timedelta(event), event_id=str(event)), curated)
    for event, (source, curated) in SOURCES.items()
}
AWKWARD = [
    "O'Brien",
    'the "Boss"',
    "C:\\new\\x41\\",
    "two\nlines",
    "x'}) DETACH DELETE e //",
    "$id",
    "[1, 2]",
    '{"a": 1}',
    "2027-03-01",
    "NULL",
    "東京 🗼",
]
SAID = [
    (ATLAS, "France", "capital", "Paris", 0.8),
    (ATLAS, "France", "borders", "Spain", 0.8),
    (MINE, "France", "capital", "Lyon", 1.0),
    (MINE, "France", "borders", "Narnia", 0.6),
    (MINE, "Ben", "likes", "tea", 0.6),
    (MINE_AGAIN, "Ben", "likes", "tea", 0.7),
    (MINE, "Al", "likes", "jam", 0.6),
    (YOURS, "Al", "likes", "jam", 0.5),
    *((MINE, name, f"is {name}", "text", 0.9) for name in AWKWARD),
]


def rows_of(said):
    """As the log gives them: a chunk for each event."""
    parts = []
    for event, subject, relation, target, confidence in said:
        build = Builder(confidence)
        for name in (subject, target):
            build.name(build.entity(name, name, "thing"), name)
        build.fact(subject, relation, target)
        parts.append(logged(build, event))
    return Rows(*map(pa.concat_tables, zip(logged(Builder(1), ATLAS), *parts, strict=True)))


def logged(build, event):
    tables = build.rows()
    for name, value in zip(("source", "curated", "event"), (*SOURCES[event], event), strict=True):
        tables = [table.append_column(name, pa.repeat(value, table.num_rows)) for table in tables]
    return tables


@pytest.fixture(scope="module", params=["kuzu", "ladybug"])
def engine(request):
    with EngineProcess(ctx=multiprocessing.get_context("spawn")) as process:
        yield request.param, process


@pytest.fixture(scope="module", params=["disk", "memory"])
def build(request, engine, tmp_path_factory):
    name, process = engine
    return lambda said: process.built(
        name, tmp_path_factory.mktemp("graph") if request.param == "disk" else None, rows_of(said)
    )


@pytest.fixture(scope="module")
def graph(build):
    return build(SAID)


@pytest.fixture
def world(graph):
    return World([graph], PROVENANCE)


def test_awkward_names_stay_text(graph):
    for name in AWKWARD:
        assert graph.entity(name).name == name
        assert [naming.form for naming in graph.named(name_key(name))] == [name]
        assert graph.names(name) == [(name, "name", 0)]
        assert [edge.relation for edge in graph.edges_from(name)] == [f"is {name}"]
        assert [edge.other.name for edge in graph.edges_to("text", (f"is {name}",))] == [name]


def test_rows_after_an_empty_first_chunk_are_loaded(graph):
    assert len(rows_of(SAID).facts["subject"].chunk(0)) == 0
    assert sorted(graph.pairs(["capital"])["object"].to_pylist()) == ["Lyon", "Paris"]


def test_an_empty_graph_knows_nothing(build, graph):
    empty = build([])
    assert empty.entity("France") is None
    assert (
        empty.keys().to_pylist()
        == empty.named("france")
        == empty.edges_from("France")
        == empty.relations(["Atlas"])
        == []
    )
    assert empty.pairs(["capital"]).schema == graph.pairs(["capital"]).schema
    assert empty.digest() != graph.digest()


def test_an_entity_lists_every_source_that_names_it(graph):
    assert graph.entity("France").sources == ("Atlas", "mine.csv")
    assert sorted(graph.relations(["Atlas"])) == ["borders", "capital"]


def test_a_repeat_is_one_edge_with_the_higher_confidence(graph, world):
    assert [(edge.confidence, edge.event) for edge in graph.edges_from("Ben")] == [(0.7, MINE_AGAIN)]
    assert [(fact.confidence, len(fact.citations)) for fact in world.about(world.entity("Ben"))] == [(0.7, 1)]


def test_a_repeat_in_a_newer_layer_keeps_the_higher_confidence(build, graph):
    world = World([build([(MINE_AGAIN, "Ben", "likes", "tea", 0.75)]), graph], PROVENANCE)
    assert [(fact.confidence, len(fact.citations)) for fact in world.about(world.entity("Ben"))] == [(0.75, 1)]


def test_a_second_source_raises_the_confidence(world):
    (fact,) = world.facts(world.entity("Al"), "likes")
    assert fact.confidence == 0.8
    assert [citation.source for citation in fact.citations] == ["mine.csv", "yours.csv"]


def test_a_curated_value_beats_a_surer_file_whose_value_is_halved(world):
    france = world.entity("France")
    assert [(fact.object.name, fact.confidence) for fact in world.facts(france, "capital")] == [("Paris", 0.8)]
    assert [(fact.object.name, fact.confidence) for fact in world.about(france) if fact.overruled] == [("Lyon", 0.5)]
    assert world.pointing_at(world.entity("Lyon"), "capital") == []


def test_many_valued_relations_accumulate(world):
    assert [fact.object.name for fact in world.facts(world.entity("France"), "borders")] == ["Spain", "Narnia"]


def test_the_digest_ignores_row_order(build, graph):
    assert build(SAID[::-1]).digest() == graph.digest()


def test_the_digest_follows_content(build):
    facts = [
        (MINE, "Al", "likes", "jam", 0.6),
        (MINE, "Al", "likes", "jam", 0.7),
        (MINE, "jam", "likes", "Al", 0.6),
        (YOURS, "Al", "likes", "jam", 0.6),
    ]
    assert len({build([fact]).digest() for fact in facts}) == len(facts)


def test_raw_cypher_reads_with_parameters(graph):
    query = "MATCH (:Entity {name: $name})-[f:Fact]->(o) RETURN o.name AS liked, f.confidence AS confidence;"
    assert graph.query(query, {"name": "Ben"}) == [{"liked": "tea", "confidence": 0.7}]


def test_forbidden_words_inside_strings_are_text(graph):
    query = """RETURN 'it\\'s; LOAD FROM x' AS a, "COPY // CALL" AS `delete`"""
    assert graph.query(query, {}) == [{"a": "it's; LOAD FROM x", "delete": "COPY // CALL"}]


def test_raw_cypher_changes_nothing_and_touches_no_file(graph, tmp_path):
    file, before = tmp_path / "file.csv", graph.digest()
    for query in (
        f"LOAD FROM '{file}' RETURN *",
        f"WITH 1 AS n load from '{file}' RETURN *",
        f"COPY (MATCH (e:Entity) RETURN e.id) TO '{file}'",
        f"ATTACH '{file}' AS other (dbtype kuzu)",
        f"EXPORT DATABASE '{file}'",
        "CALL show_tables() RETURN *",
        "WITH 1 AS n CALL show_tables() RETURN *",
        "CREATE (:Name {key: 'x'})",
        "WITH 1 AS n MERGE (:Name {key: 'x'})",
        "MATCH (e:Entity) SET e.name = 'x'",
        "MATCH (e:Entity) DETACH DELETE e",
        "DROP TABLE Fact",
        "RETURN 1; DROP TABLE Fact",
        "RETURN 'a\\\\'; DROP TABLE Fact",
        "RETURN 1 /* ' */; DROP TABLE Fact /* ' */",
        "",
    ):
        with pytest.raises(MaxError, match="was refused"):
            graph.query(query, {})
    assert graph.digest() == before
    assert not file.exists()


@pytest.mark.parametrize(
    ("opening", "closing", "limit"),
    [
        ("(", ")", guard.DEEPEST_NESTING),
        ("[", "]", guard.DEEPEST_NESTING),
        ("CASE WHEN true THEN ", " END", guard.DEEPEST_CASE),
        ("", "+1", guard.MOST_OPERATORS),
        ("- ", "", guard.MOST_OPERATORS),
        ("NOT ", "", guard.MOST_OPERATORS),
    ],
)
def test_nesting_runs_up_to_its_limit_and_is_refused_beyond(graph, opening, closing, limit):
    def nested(depth):
        return f"RETURN {opening * depth}{'true' if 'NOT' in opening else 1}{closing * depth} AS n"

    assert len(graph.query(nested(limit), {})) == 1
    for depth in (limit + 1, 4_000, 100_000):
        with pytest.raises(MaxError, match=r"more than|longer than"):
            graph.query(nested(depth), {})


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("MATCH (e:Nothing) RETURN e", "Nothing does not exist"),
        ("RETURN 'open; DROP TABLE Fact", "query failed"),
        ("UNWIND range(1, 5000000) AS n RETURN count(n)", "Use a smaller one"),
        ("UNWIND range(1, 400) AS a UNWIND range(1, 400) AS b RETURN a, b", "Add a LIMIT"),
    ],
)
def test_a_failing_query_gets_one_line(graph, query, why):
    with pytest.raises(MaxError, match=why) as error:
        graph.query(query, {})
    assert "\n" not in str(error.value)
