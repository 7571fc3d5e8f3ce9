import pytest

from max3.config.errors import MaxError
from max3.storage.graph import sandbox


@pytest.fixture
def cypher(household, tmp_path):
    (tmp_path / "facts.csv").write_text("Acme,makes,anvils\n")
    household.ingest(tmp_path / "facts.csv")
    household.ask("my code is 4417")
    return lambda query, **parameters: household.call("knowledge", "cypher", query, parameters)


def test_it_sees_the_latest_world_knowledge_and_nothing_personal(cypher):
    assert cypher("MATCH (e:Entity) RETURN e.name AS name ORDER BY name") == [{"name": "Acme"}, {"name": "anvils"}]
    with pytest.raises(MaxError, match="That query failed"):
        cypher("MATCH (e:Nothing) RETURN e")


def test_a_query_that_eats_memory_is_ended_and_the_graph_goes_on(cypher, household, monkeypatch):
    monkeypatch.setattr(sandbox, "LARGEST_RSS", 400 << 20)
    with pytest.raises(MaxError, match="Simplify it"):
        cypher("RETURN size(range(1, $last))", last=2_000_000_000)
    assert household.ask("what does Acme make").kind == "answer"
