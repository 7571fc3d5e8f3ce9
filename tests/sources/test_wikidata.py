import bz2
import gzip
import json

import pytest

from max3.config.errors import MaxError
from max3.language.asks import DATA
from max3.sources import lines, origin_of
from max3.sources.wikidata import read_wikidata, reading_of, referenced
from max3.sources.wikidata.glossary import glossary
from max3.sources.wikidata.values import time_of
from tests.samples.wikidata import ALL, BOOK, EDGES, FIRM, WRITER, amount, claim, dump, entity, text, time

WRAPPED = {"entities": {each["id"]: each for each in ALL}}
LAYOUTS = {
    "dump.json": dump(ALL).encode(),
    "lines.ndjson": "".join(json.dumps(each) + "\n" for each in ALL).encode(),
    "dump.json.gz": gzip.compress(dump(ALL).encode()),
    "dump.bz2": bz2.compress(dump(ALL).encode()),
    "reply.json": json.dumps(WRAPPED).encode(),
    "indented.json": b"\xef\xbb\xbf" + json.dumps(WRAPPED, indent=1).encode(),
    "compact.json": json.dumps(WRAPPED).replace(': [{"', ': [\n{"').replace("}]", "}\n]").encode(),
    "array.json": json.dumps(ALL).encode(),
    "indented-array.json": json.dumps(ALL, indent=2).encode(),
}


def facts(*readings):
    names = {row["ref"]: row["name"] for reading in readings for row in reading.rows.entities.to_pylist()}
    rows = (row for reading in readings for row in reading.rows.facts.to_pylist())
    return {(row["relation"], names.get(row["object"], row["object"])) for row in rows}


def said(**claims):
    return facts(reading_of([entity("Q900", "Thing", **claims)], {}))


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_is_recognised_and_reads_the_same(name, tmp_path):
    (path := tmp_path / name).write_bytes(LAYOUTS[name])
    assert origin_of(str(path), None, None).source == "Wikidata"
    (reading,) = read_wikidata(path)
    assert (facts(reading), reading.rejected) == (facts(reading_of(ALL, {})), [])


def test_other_files_keep_their_formats(tmp_path):
    files = {
        "talk.jsonl": ('{"id": "Q1", "speaker": "Ana", "text": "labels and claims"}\n', "transcript"),
        "memory.jsonl": ('{"type":"entity","name":"Q5","entityType":"x","observations":[]}\n', "mcp-memory"),
        "facts.csv": ("Q1,P31,Q5\n", "triples"),
        "assertions.csv": (EDGES, "conceptnet"),
        "one.json": (json.dumps(WRITER), "wikidata"),
    }
    for name, (content, expected) in files.items():
        (tmp_path / name).write_text(content)
        assert origin_of(str(tmp_path / name), None, None).format == expected
    (tmp_path / "diary.md").write_text("Private.")
    assert origin_of(str(tmp_path), None, None).format == "notes"


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (time("1960-01-01", 9), "1960"),
        (time("1960-08"), "August 1960"),
        (time("-44-03-15", calendar="Q1985786"), "15 March 44 BCE"),
        (time("1642-12-25", calendar="Q1985786"), "25 December 1642 (Julian calendar)"),
        (time("1965", 8), "the 1960s"),
        (time("1900", 7), "the 19th century"),
        (time("1201", 7), "the 13th century"),
        (time("-2500", 6), "the 3rd millennium BCE"),
        (time("-13798000000", 3), "about 13,798,000,000 years ago"),
    ],
)
def test_a_date_is_no_finer_than_its_precision(value, words):
    assert time_of(value["value"]).text == words


def test_preferred_wins_and_deprecated_is_never_stated():
    assert said(P19=[claim("Q84"), claim("Q90", "preferred"), claim("Q64", "deprecated")]) == {
        ("place of birth", "Paris")
    }
    assert said(P19=claim("Q64", "deprecated")) == set()


def test_what_has_ended_is_former_even_if_preferred():
    ended, unknown_end = claim("Q84", "preferred", P582=time("1999")), claim("Q64", P582="somevalue")
    found = said(P159=[ended, unknown_end, claim("Q90", P582=time("9000")), claim("Q220", P582="novalue")])
    assert {name for relation, name in found if relation == "headquarters"} == {"Paris", "Rome"}
    assert {name for relation, name in found if relation == "former headquarters"} == {"London", "Berlin"}


def test_only_the_latest_figure_for_the_whole_is_current():
    part = claim(amount(4), P585=time("2022"), P518="Q6581097")
    found = said(P1082=[claim(amount(9), P585=time("2020")), claim(amount(8), P585=time("2010")), part])
    assert found == {("population", "9"), ("former population", "8")}


def test_values_of_each_type():
    assert said(P2046=amount(250, "Q35852"), P2044=amount(1, "Q11573"), P2048=amount(3, "Q77777777")) == {
        ("area", "2.5"),
        ("elevation", "1 metre"),  # and no figure whose unit has no name
    }
    assert said(P1448=[text("Ding", "de"), text("Thing Ltd")]) == {("official name", "Thing Ltd")}
    assert said(P36="novalue", P569=claim(time("1400"), P1480="Q5727902")) == {
        ("stated capital", "none"),
        ("date of birth", "about 1400"),
    }


def test_labels_that_are_asked_for_are_used():
    assert referenced(FIRM) == ["Q900000005", "Q900000006", "P900001"]
    assert ("author", "Orla") in facts(reading_of([BOOK], {"Q900000001": "Orla"}))


def test_a_bad_line_is_named_and_the_rest_are_kept(tmp_path):
    rows = [json.dumps(WRITER), '{"id": "Q5", "labels', '{"id": "Q7", "labels": {"en": 3}}', "7", json.dumps(BOOK)]
    (path := tmp_path / "dump.json").write_text("[\n" + ",\n".join(rows) + "\n]")
    (reading,) = read_wikidata(path)
    assert [fault.partition(":")[0] for fault in reading.rejected] == ["line 3", "line 4", "line 5"]
    assert ("author", "Orla Venn") in facts(reading)


@pytest.mark.parametrize("name", ["dump.json", "dump.json.gz", "reply.json", "indented-array.json"])
def test_a_file_that_is_cut_short_says_so_and_keeps_its_beginning(name, tmp_path):
    (path := tmp_path / name).write_bytes(LAYOUTS[name][: len(LAYOUTS[name]) * 4 // 5])
    (reading,) = read_wikidata(path)
    assert "cut short" in reading.rejected[-1]
    assert ("place of birth", "Dublin") in facts(reading)


def test_a_file_with_no_whole_entity_is_refused(tmp_path):
    (path := tmp_path / "one.json").write_text(json.dumps(WRITER)[:400])
    with pytest.raises(MaxError, match="cut short"):
        list(read_wikidata(path))


def test_a_part_is_handed_over_before_the_file_has_been_read(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "PART_ROWS", 1)
    (path := tmp_path / "dump.json").write_text(dump(ALL))
    assert set(next(read_wikidata(path)).rows.facts["subject"].to_pylist()) == {"wikidata:" + WRITER["id"]}


def test_all_wording_is_for_a_relation_that_is_read():
    assert set(DATA["relations"]) <= set(glossary().relations.values())
