import random

import pytest

from max3 import sources
from max3.actors.knowledge import jobs
from max3.config.errors import MaxError
from max3.events.knowledge import IngestFinished, RowsAdded
from max3.sources.reading import Builder, Reading
from tests.household import Household

ROWS = ["Ben,works at,Acme,0.6", "Alice,works at,ACME", "acme,makes,anvils", "ben,works_at,Acme,0.8", "Ben,age,41"]
EDGES = "MATCH (s:Entity)-[f:Fact]->(o:Entity) RETURN s.name AS s, o.name AS o, f.confidence AS confidence"


class PowerCutError(Exception):
    pass


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "friends.csv"
    path.write_text("\n".join(ROWS))
    return path


@pytest.fixture
def neighbour(tmp_path):
    made = Household(tmp_path / "next door")
    yield made
    made.stop()


def edges(household):
    return sorted(tuple(row.values()) for row in household.call("knowledge", "cypher", EDGES, {}))


def interrupt(household, monkeypatch, path, after_chunks, **fields):
    """Ingest a row at a time, and stop as a kill would once some are in the log."""
    call = household.call

    def failing(manager, method, *args):
        logged = len(household.logged(RowsAdded))
        if (manager, method) == ("writer", "append") and logged == after_chunks:
            raise PowerCutError
        return call(manager, method, *args)

    with monkeypatch.context() as patch:
        patch.setattr(jobs, "CHUNK_ROWS", 1)
        patch.setattr(household, "call", failing)
        with pytest.raises(PowerCutError):
            household.ingest(path, **fields)


def endings(household):
    return [event.payload.failure for event in household.logged(IngestFinished)]


def test_rows_are_counted_as_added_known_or_rejected(household, file):
    file.write_text("\n".join([*ROWS, "Carol,likes"]))
    report = household.ingest(file)
    assert (report.added, report.known, report.rejected, report.rejections) == (4, 1, 1, ["line 6: no object"])
    assert edges(household) == [
        ("Acme", "anvils", 0.9),
        ("Alice", "Acme", 0.9),
        ("Ben", "41", 0.9),
        ("Ben", "Acme", 0.8),
    ]


def test_ingesting_twice_adds_nothing(household, file):
    household.ingest(file)
    before = household.events(), household.digest()
    report = household.ingest(file)
    assert (report.added, report.known) == (0, len(ROWS))
    assert (household.events(), household.digest()) == before


def test_a_shuffled_file_gives_the_same_digest(household, neighbour, file):
    household.ingest(file)
    file.write_text("\n".join(random.Random(0).sample(ROWS, len(ROWS))))
    neighbour.ingest(file)
    assert neighbour.digest() == household.digest()


def test_a_source_that_grows_surer_still_has_one_edge(household, neighbour, file):
    for confidence in (0.5, 0.8, 0.6):
        file.write_text(f"Ben,likes,tea,{confidence}")
        household.ingest(file)
    assert edges(household) == [("Ben", "tea", 0.8)]
    file.write_text("Ben,likes,tea,0.8")
    neighbour.ingest(file)
    assert neighbour.digest() == household.digest()


def test_a_second_source_is_recorded_though_it_adds_no_fact(household, file):
    household.ingest(file)
    assert household.ingest(file, source="the diary").added == 0
    assert len(edges(household)) == 8


def test_a_bad_file_changes_nothing(household, file):
    before = household.events(), household.digest()
    for content in (b"", b"\xff\xd8\xff\xe0", b'Ben,likes,tea\nAl,says,"hi\n'):
        file.write_bytes(content)
        with pytest.raises(MaxError, match=r"friends\.csv"):
            household.ingest(file)
    assert (household.events(), household.digest()) == before


@pytest.mark.parametrize("chunks", [2, 7, 12, 14], ids=["entities", "names", "facts", "all but the end"])
def test_an_interrupted_ingest_resumes_after_a_restart(household, neighbour, file, monkeypatch, chunks):
    interrupt(household, monkeypatch, file, chunks)
    assert edges(household) == []
    household.restart()
    neighbour.ingest(file)
    assert household.digest() == neighbour.digest()
    assert endings(household) == [None]


@pytest.fixture
def antonyms(monkeypatch):
    """In place of WordNet: two entities, and two facts that differ only in the words that they join."""
    build = Builder(0.9)
    for words in ("big|little", "large|small"):
        build.fact(
            build.entity("a", "large", "adjective"), "antonym", build.entity("b", "small", "adjective"), note=words
        )
    monkeypatch.setitem(sources.READERS, "wordnet", lambda _: Reading(build.rows(), curated=True, rejected=[]))


@pytest.mark.usefixtures("antonyms")
def test_resuming_keeps_facts_that_differ_only_in_their_words(household, file, monkeypatch):
    household.ingest(file)
    interrupt(household, monkeypatch, None, 3 + 3, format="wordnet")  # after the file's three chunks
    household.restart()
    assert edges(household).count(("large", "small", 0.9)) == 2


@pytest.mark.usefixtures("antonyms")
def test_an_interrupted_first_start_resumes(household, monkeypatch):
    interrupt(household, monkeypatch, None, 1, format="wordnet")
    household.restart()
    assert len(edges(household)) == 2


def test_a_vanished_file_is_given_up_on(household, file, monkeypatch):
    interrupt(household, monkeypatch, file, 12)
    file.unlink()
    household.restart()
    household.restart()
    assert endings(household) == [f"There is no file {file}. Check the path."]
    assert len(edges(household)) == 2
