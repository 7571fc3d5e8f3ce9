"""Transcripts and notes, as people save them."""

import json
import os
import time
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from max3.config.errors import MaxError
from max3.sources import documents, notes, origin_of
from max3.sources.markdown import LONGEST_PASSAGE, passages_in
from max3.sources.notes import read_notes
from max3.sources.transcript import read_transcript

TURNS = [
    {"id": "a1", "speaker": "Zoë", "text": "See you in Malmö", "time": "2027-03-14T09:00:00Z", "session": "s"},
    {"id": "a2", "speaker": "Ben", "text": "Yes", "time": "2027-03-14T09:01:00Z", "session": "s"},
]
LINES = "".join(json.dumps(turn, ensure_ascii=False) + "\n" for turn in TURNS)


def transcript(tmp_path, content, zone=UTC):
    path = tmp_path / "talk.jsonl"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_transcript(origin_of(str(path), None, None), zone)


@pytest.mark.parametrize(
    "saved",
    [
        LINES.replace("\n", "\r\n").encode("utf-8-sig"),
        LINES.encode("utf-16"),
        "\n" + LINES.replace("\n", "\n\n"),
        json.dumps(TURNS, indent=2),
        LINES.replace('"text"', '"Content"').replace('"time"', '"timestamp"'),
        LINES.replace("2027-03-14T09:00:00Z", "14/03/2027 09:00").replace('"2027-03-14T09:01:00Z"', "1805014860000"),
    ],
)
def test_a_transcript_reads_the_same_however_it_was_saved(tmp_path, saved):
    assert transcript(tmp_path, saved) == transcript(tmp_path, LINES)


def test_bad_rows_are_named_and_the_rest_read(tmp_path):
    bad = ['{"text": "cut', '{"id": 4}', '{"text": "x", "time": "01/02/2027"}', '{"text": "\\ud800"}', "[" * 9999]
    found = transcript(tmp_path, LINES + "\n".join(bad))
    assert [passage.ref for passage in found.passages] == ["a1", "a2"]
    assert [line.split(":")[0] for line in found.rejected] == [f"line {n}" for n in range(3, 8)]
    assert "01/02/2027" in found.rejected[2]


def test_a_time_without_an_offset_is_the_readers(tmp_path):
    found = transcript(tmp_path, '{"text": "hi", "time": "2027-03-01 09:00"}', ZoneInfo("Asia/Tokyo"))
    assert found.passages[0].at == datetime(2027, 3, 1, tzinfo=UTC)


def test_without_ids_a_repeat_is_another_turn(tmp_path):
    assert len({passage.key for passage in transcript(tmp_path, '{"text": "yes"}\n' * 2).passages}) == 2


@pytest.mark.parametrize(
    ("content", "why"), [("", "no turns"), (b"\xe9\xe9 x", "not UTF-8"), (LINES * 2, "more than 3")]
)
def test_a_transcript_that_cannot_be_read_is_refused(tmp_path, monkeypatch, content, why):
    monkeypatch.setattr(documents, "MOST_PASSAGES", 3)
    with pytest.raises(MaxError, match=why):
        transcript(tmp_path, content)


@pytest.mark.parametrize(
    ("note", "passages"),
    [
        ("# A\n## B\none.\n# C\ntwo.", [(("A", "B"), "one."), (("C",), "two.")]),
        ("Packing:\n- hat\n  - wool\n\nLeave at 6.", [(("Packing",), "- hat\n  - wool"), ((), "Leave at 6.")]),
        ("# Buy milk\n# Call Sam", [((), "Buy milk"), ((), "Call Sam")]),
        ("**Key:** a*b*c_d_ <x> &amp;", [((), "Key: a*b*c_d_ <x> &amp;")]),
        ("| Who | Tel |\n|-|-|\n| Sam | 123 |", [((), "Who: Sam; Tel: 123")]),
        ("```\n# not a heading\n```", [((), "# not a heading")]),
        ("word " * 12 + "\nwrapped.\nBins: Tuesday", [((), "word " * 12 + "wrapped.\nBins: Tuesday")]),
    ],
)
def test_a_note_is_split_under_its_headings(note, passages):
    assert list(passages_in(note)) == passages


@pytest.mark.parametrize(
    "note", ["A sentence. " * 500, "x" * 5000, "- item\n" * 500, "> " * 50 + "deep", "  " * 9 + "far"]
)
def test_passages_are_bounded_and_lose_no_letter(note):
    texts = [passage.text for passage in passages_in(note)]
    assert max(map(len, texts)) <= LONGEST_PASSAGE + 1
    assert list(filter(str.isalpha, "".join(texts))) == list(filter(str.isalpha, note))


def test_front_matter_that_never_ends_is_read_at_once():
    began = time.process_time()
    assert list(passages_in("---\na: " + "b:" * 50_000))
    assert time.process_time() - began < 2


def test_a_folder_names_what_it_cannot_read_and_passes_over_the_rest(tmp_path):
    files = {
        "a.md": b"one.",
        "B.TXT": "two.".encode("utf-16"),
        "c.txt": b"caf\xe9.",
        "d.pdf": b"",
        "e.png": b"",
        ".f.md": b"x",
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    os.mkfifo(tmp_path / "pipe.md")
    (tmp_path / "loop").symlink_to(tmp_path)
    found = read_notes(origin_of(str(tmp_path), None, None), UTC)
    assert sorted(passage.text for passage in found.passages) == ["one.", "two."]
    assert sorted(line.split()[0] for line in found.rejected) == ["c.txt", "d.pdf", "pipe.md"]


def test_too_large_a_folder_is_refused_before_anything_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(notes, "LARGEST_FOLDER", 3)
    (tmp_path / "a.md").write_text("four")
    with pytest.raises(MaxError, match="one at a time"):
        read_notes(origin_of(str(tmp_path), None, None), UTC)


@pytest.mark.parametrize(
    ("name", "content", "format_name"),
    [
        ("a.md", "# Mine\n\n| subject | relation | object |\n|-|-|-|\n| Rex | is a | dog |", "triples"),
        ("a.md", "| Rex | is a | dog |", "triples"),
        ("a.md", "eggs, milk, bread", "notes"),
        ("a.md", "| Who | Role | Phone |\n|-|-|-|\n| Sam | vet | 123 |", "notes"),
        ("a.txt", "Rex\tis a\tdog", "triples"),
        ("a.JSONL", "", "transcript"),
    ],
)
def test_the_format_goes_without_saying(tmp_path, name, content, format_name):
    (tmp_path / name).write_text(content)
    assert origin_of(str(tmp_path / name), None, None).format == format_name
