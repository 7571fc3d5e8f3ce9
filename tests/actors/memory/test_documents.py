"""Ingesting a member's own files, and finding things in them."""

import json

import pytest

from max3.actors.memory import archive
from max3.actors.memory.archive.files import read_private
from max3.config.errors import MaxError
from max3.sources import origin_of
from max3.storage import vectors
from tests.household import Household


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def transcript(path, *turns):
    names = ("id", "speaker", "text", "time", "session")
    return write(path, "\n".join(json.dumps(dict(zip(names, turn, strict=False))) for turn in turns))


def texts(household, query, user="ana"):
    return " ".join(hit.text for hit in household.recall(query, user))


def test_a_changed_note_replaces_its_old_version_and_the_replies_that_quoted_it(household, tmp_path):
    note = write(tmp_path / "notes" / "house.md", "The gate code is zq7741.\n\nThe stopcock is in the cellar.")
    assert household.ingest(note.parent).added == 2
    assert "zq7741" in household.ask("what is the gate code?").text
    household.rest()
    assert household.ingest(note.parent).added == household.ingest(note).added == 0
    write(note, "The gate code is kw5520.\n\nThe stopcock is in the cellar.")
    report = household.ingest(note.parent)
    assert (report.added, report.known) == (1, 1)
    assert "kw5520" in household.ask("what is the gate code?").text
    assert "zq7741" not in repr(household.events()) + texts(household, "gate code")
    assert not any(b"zq7741" in path.read_bytes() for path in household.home.root.rglob("*") if path.is_file())


def test_a_deleted_note_goes_and_an_unreadable_one_stays(household, tmp_path):
    folder = tmp_path / "notes"
    gone, spoilt = write(folder / "a.md", "The kayak is red."), write(folder / "b.md", "The tent is green.")
    household.ingest(folder)
    gone.unlink()
    spoilt.write_bytes(b"\xe9\xe9 x")
    assert household.ingest(folder).rejected == 1
    assert ("kayak" in texts(household, "kayak"), "tent" in texts(household, "tent")) == (False, True)
    spoilt.unlink()
    household.ingest(folder)
    assert household.recall("tent") == []
    with pytest.raises(MaxError, match="no notes"):
        household.ingest(folder)


def test_notes_of_one_name_in_two_folders_are_two_notes_but_a_moved_one_is_one(household, tmp_path):
    for place, text in (("home", "Paint the fence."), ("work", "Paint the office.")):
        household.ingest(write(tmp_path / place / "todo.md", text).parent)
    household.ingest((tmp_path / "work").rename(tmp_path / "job"))
    assert sorted(hit.source for hit in household.recall("paint")) == ["home/todo.md", "job/todo.md"]


def test_passages_are_listed_by_whom_they_mention_and_embedded_once_when_prepared(household, tmp_path):
    note = write(tmp_path / "people.md", "# Marek\nLives in Gdańsk.\n\n# Hattie\nLives in Truro.")
    household.ask("my bike is green")
    held, member = household.followers["memory"].catch_up()._archive, household.events()[0].owner
    step = read_private(origin_of(str(note), None, None), None).steps[-1]
    held.prepare(held.unknown(member, step))
    embedded = held._embed.cache_info().misses
    household.ingest(note)
    assert (held._embed.cache_info().misses, held.unknown(member, step)) == (embedded, [])
    assert [passage.text for passage in held.mentioning(member, "marek")] == ["Marek: Lives in Gdańsk."]


def test_documents_are_their_owners_alone(household, tmp_path):
    note = write(tmp_path / "house.md", "The gate code is zq7741.")
    household.ingest(note)
    assert "zq7741" not in household.ask("what is the gate code?", "ben").text + texts(household, "gate code", "ben")
    assert household.ingest(note, user="ben").added == 1


def test_a_transcript_adds_new_turns_and_replaces_only_a_corrected_one(household, tmp_path):
    path, monday, tuesday = tmp_path / "day.jsonl", "2027-03-01T09:00Z", "2027-03-02T09:00Z"
    household.ingest(transcript(path, (1, "Ben", "the kayak is read", monday)))
    household.ingest(transcript(path, (1, "Ben", "the kayak is red", monday)))
    household.ingest(transcript(path, (1, "Ben", "the kayak leaks", tuesday)))
    assert household.ingest(path.rename(tmp_path / "copy.jsonl")).known == 1
    assert sorted(hit.text for hit in household.recall("kayak")) == ["the kayak is red", "the kayak leaks"]


@pytest.mark.parametrize("way", ["in RAM", "in indexed shards", "without a model"])
def test_recall_goes_by_context_speaker_and_time(tmp_path, monkeypatch, way):
    monkeypatch.setattr(vectors, "INDEXED_FROM", 2)
    monkeypatch.setattr(vectors, "SHARD_ROWS", 3)
    household = Household(tmp_path / "home", embed=way != "without a model")
    turns = [
        ("ben", "Ben", "I went running by the canal", "2023-05-08T09:00Z", 1),
        ("cleo", "Cleo", "I went running by the canal", "2023-07-20T09:00Z", 2),
        ("asked", "Ben", "What did you name the puppy?", "2023-09-01T09:00Z", 3),
        ("reply", "Cleo", "Waffles, after much debate", "2023-09-01T09:00Z", 3),
        ("ru", "Ben", "Я купил новую кошку", "2023-10-01T09:00Z", 4),
        ("ko", "Ben", "고양이는 소파에 있다", "2023-10-02T09:00Z", 5),
        ("zh", "Ben", "我的狗叫豆豆", "2023-10-03T09:00Z", 6),
    ]
    household.ingest(transcript(tmp_path / "talk.jsonl", *turns))
    if way != "in RAM":
        household.rest()
    firsts = {
        "where did Ben go running": "ben",
        "where did Cleo go running": "cleo",
        "running in May 2023": "ben",
        "what happened on 20 July 2023": "cleo",
        "кошка": "ru",
        "고양이": "ko",
        "狗": "zh",
    }
    assert {query: household.recall(query)[0].id for query in firsts} == firsts
    assert {hit.id for hit in household.recall("puppy name", k=2)} == {"asked", "reply"}
    assert household.recall("quarterly tax on semiconductors") == household.recall("собака") == []
    household.stop()


def test_many_flushes_leave_few_shards(tmp_path, monkeypatch):
    monkeypatch.setattr(vectors, "SMALL_SHARD", 2)
    monkeypatch.setattr(archive, "MOST_WAITING", 1)
    household = Household(tmp_path / "home", embed=False)
    household.ingest(transcript(tmp_path / "talk.jsonl", *((n, "Ben", f"box{n}", None, n) for n in range(30))))
    assert sum(path.is_dir() for path in household.home.vectors.iterdir()) <= 3
    assert [household.recall(f"box{n}")[0].id for n in range(30)] == list(map(str, range(30)))
    household.stop()
