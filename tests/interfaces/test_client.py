import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from max3 import MaxError, Resident


def test_what_it_is_told_can_be_asked_and_recalled(running):
    at = datetime(2027, 3, 1, 9, tzinfo=UTC)
    with Resident(running.home.root, user="jo") as resident:
        assert resident.ask("My dentist is Dr Abara.", at=at).kind == "ack"
        assert "Abara" in resident.ask("Who is my dentist?").text
        assert [(hit.text, hit.time) for hit in resident.recall("dentist")] == [("My dentist is Dr Abara.", at)]
        assert resident.recall("dentist", user="stranger") == []


def test_cypher_reads_what_was_ingested_and_nothing_private(running, tmp_path):
    name = "O'Hara \\ }) DETACH DELETE n //"
    (tmp_path / "world.tsv").write_text(f"{name}\towns\tTara\n")
    (tmp_path / "mine.tsv").write_text("Hushwing\towns\ta diary\n")
    with running.client("kit") as resident:
        assert resident.ingest(tmp_path / "world.tsv").added == 1
        assert resident.ingest(tmp_path / "mine.tsv", user="kit").added == 1
        query = "MATCH (e:Entity) WHERE e.name IN [$a, $b] RETURN e.name AS name"
        assert resident.cypher(query, a=name, b="Hushwing") == [{"name": name}]
        assert "Hushwing" in resident.recall("diary")[0].text


@pytest.mark.parametrize("query", ["MATCH (e:Entity) DETACH DELETE e", "MATCH (", ""])
def test_bad_cypher_raises_and_the_connection_goes_on(running, query):
    with running.client() as resident:
        with pytest.raises(MaxError) as raised:
            resident.cypher(query)
        assert "internal error" not in str(raised.value)
        assert resident.cypher("MATCH (e:Entity) RETURN count(e) AS n")[0]["n"] >= 4


def test_events_come_as_an_arrow_table(running):
    with running.client("lu") as resident:
        before, reply = resident.status().events, resident.ask("hello")
        table = resident.events(types="conversation", after=before)
        assert table["type"].to_pylist() == ["conversation.utterance.heard", "conversation.reply.given"]
        assert table["correlation_id"].to_pylist() == [reply.correlation_id] * 2
        assert json.loads(table["payload"][0].as_py())["text"] == "hello"
        assert resident.events(types="conversation", after=before, user="stranger").num_rows == 0


def test_twenty_clients_writing_at_once_keep_every_write(running):
    def tell(client):
        said = [f"My locker {client} holds {n} coats." for n in range(5)]
        with running.client(f"crowd {client % 10}") as resident:
            assert [resident.ask(text).kind for text in said] == ["ack"] * len(said)
        return said

    with ThreadPoolExecutor(20) as pool:
        told = list(pool.map(tell, range(20)))
    for member in range(10):
        with running.client(f"crowd {member}") as resident:
            kept = [hit.text for hit in resident.recall("locker", k=100)]
        assert sorted(kept) == sorted(told[member] + told[member + 10])
