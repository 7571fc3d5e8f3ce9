from datetime import timedelta

import pytest

from max3.actors.orchestrator import Orchestrator
from max3.config.errors import MaxError
from max3.events.envelope import new_id
from max3.events.household import MemberJoined
from max3.storage import vectors
from max3.storage.log.view import LogView
from tests.household import NOON, Household


def test_a_statement_is_kept_and_quoted_with_its_date(household):
    assert household.ask("My locker code is 4417").kind == "ack"
    answer = household.ask("what's my locker code?", at=NOON + timedelta(days=40))
    assert answer.text == "On 1 March 2027 you told me “My locker code is 4417”."
    (kept,) = [event for event in household.events() if event.payload.type == "memory.statement.kept"]
    assert [(citation.source, citation.event_id) for citation in answer.sources] == [("you", kept.id)]


def test_the_date_is_the_askers_local_one(household):
    household.ask("my bike is green", at=NOON + timedelta(hours=11))
    assert "2 March" in household.ask("what is my bike", zone="Asia/Tokyo").text


def test_the_newest_statement_leads_and_a_repeat_is_quoted_once(household):
    for day, text in enumerate(["I live in Derby", "I live in Hull", "i live in hull"]):
        household.ask(text, at=NOON + timedelta(days=day))
    text = household.ask("where do I live").text.lower()
    assert text.count("hull") == 1
    assert text.index("hull") < text.index("derby")


@pytest.mark.parametrize("written", [False, True], ids=["waiting", "in LanceDB"])
def test_memories_are_their_owners_alone(household, written):
    household.ask("the safe opens with 9921", "Ana")
    household.ask("my kettle is blue", "ben")
    if written:
        household.rest()
    assert "9921" in household.ask("what does the safe open with", "ANA").text
    assert household.ask("what does the safe open with", "ben").kind == "unknown"
    assert "9921" not in household.ask("what do you know about me", "ben").text
    assert household.recall("safe 9921", "ben") == household.recall("safe", "stranger") == []


@pytest.mark.parametrize("written", [False, True], ids=["waiting", "in LanceDB"])
def test_recall_finds_by_meaning_and_by_words(household, written):
    for text in ["I drive a green hatchback", "my sister plays the cello", "the code is XK42", "我的猫叫小白"]:
        household.ask(text)
    if written:
        household.rest()
    assert household.recall("musical instrument")[0].text == "my sister plays the cello"
    assert household.recall("xk42")[0].text == "the code is XK42"
    assert household.recall("小白")[0].text == "我的猫叫小白"
    assert household.recall('" OR 1=1 -- (') == []


def test_shards_are_bounded_and_all_searched(household, monkeypatch):
    monkeypatch.setattr(vectors, "SHARD_ROWS", 3)
    for n in range(8):
        household.ask(f"my box{n} is in room {n}")
    household.rest()
    assert len([part for part in household.home.vectors.iterdir() if part.is_dir()]) == 3
    assert all(f"room {n}" in household.ask(f"where is my box{n}").text for n in range(8))


def test_without_a_model_words_alone_find_memories(tmp_path):
    household = Household(tmp_path, embed=False)
    household.ask("my passport is in the desk")
    household.rest()
    assert "desk" in household.ask("where is my passport").text
    household.stop()
    household = Household(tmp_path)
    assert household.recall("travel document")[0].text == "my passport is in the desk"
    household.stop()


def test_only_statements_are_kept(household):
    for text in ["thanks", "do I own a boat", "send a text to Sam", "qwe zxc", "um"]:
        household.ask(text)
    assert household.ask("what do you know about me").kind == "unknown"


def test_a_fragment_is_kept_only_if_the_speaker_says_yes(household):
    assert household.ask("dentist on friday").kind == "question"
    assert household.ask("yes", "ben").intent == "yes"
    assert household.ask("yes").intent == "statement"
    household.ask("yes")
    assert [hit.text for hit in household.recall("dentist")] == ["dentist on friday"]


def test_a_file_ingested_for_a_member_is_private(household, tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text("Rafa,wants,telescope\nbad row\n")
    first, second = household.ingest(file, user="ana"), household.ingest(file, user="ana")
    assert (first.added, first.rejected, second.added, second.known) == (1, 1, 0, 1)
    assert household.ask("what does Rafa want").text == "Your file mine.csv says “Rafa wants telescope”."
    assert household.ask("what does Rafa want", "ben").kind == "unknown"
    assert not any(b"telescope" in path.read_bytes() for path in household.home.log.iterdir())


def test_a_bad_private_file_makes_no_member(household, tmp_path):
    (tmp_path / "empty.csv").write_text("")
    with pytest.raises(MaxError, match="no triples"):
        household.ingest(tmp_path / "empty.csv", user="ana")
    assert household.events() == []


def test_the_latest_of_many_alike_is_found(household):
    for day in range(120):
        household.ask(f"I parked the car in bay {day}", at=NOON + timedelta(days=day))
    text = household.ask("where did I park the car").text
    assert ("bay 119" in text, "bay 118" in text, text.endswith("I have 117 more.")) == (True, True, True)


def test_a_statement_keeps_its_speakers_time_zone(household):
    household.ask("my exam is tomorrow", zone="America/Los_Angeles")
    (kept,) = [event.payload for event in household.events() if event.payload.type == "memory.statement.kept"]
    assert kept.zone == "America/Los_Angeles"


def test_a_damaged_model_is_named_and_words_alone_go_on(household, tmp_path):
    (tmp_path / "model.onnx").write_text("rubbish")
    household.embedder = household.embedder._replace(model=tmp_path / "model.onnx")
    household.restart()
    household.ask("my passport is in the desk")
    assert "desk" in household.ask("where is my passport").text
    assert "model.onnx" in household.call("memory", "notices")[0]


def test_another_members_request_id_gets_no_reply_of_theirs(household):
    household.ask("my pin is 9921")
    turn = new_id()
    assert "9921" in household.ask("what is my pin", correlation_id=turn).text
    assert household.ask("what is my pin", "ben", correlation_id=turn).kind == "unknown"


def test_the_log_shows_no_trace_of_another_members_statement(household):
    household.ask("my pin is 9921")
    assert LogView(household.home, "ben").unread() == []


def test_a_join_that_was_logged_but_not_acknowledged_makes_one_member(household, monkeypatch):
    append = Orchestrator.append

    def twice(self, drafts):
        if isinstance(drafts[0].payload, MemberJoined):
            append(self, [drafts[0]._replace(owner=new_id(), once=None)])
        return append(self, drafts)

    monkeypatch.setattr(Orchestrator, "append", twice)
    household.ask("my pin is 9921")
    household.restart()
    assert "9921" in household.ask("what is my pin").text
