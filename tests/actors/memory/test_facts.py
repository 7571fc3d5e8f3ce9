"""Telling and asking, through the real managers. `../test_dialogues.py` has the breadth."""

from datetime import timedelta

import pytest

from max3.actors.orchestrator.manager import Orchestrator
from max3.events.envelope import new_id
from max3.events.household import MemberJoined
from tests.actors.memory.held import Teller, days, facts
from tests.household import NOON, Household


def test_a_fact_is_said_back_and_traced_to_its_statement(household):
    assert household.ask("My locker code is 4417").kind == "ack"
    answer = household.ask("what's my locker code?", at=days(40))
    assert answer.text == "Your locker code is 4417."
    kept = {event.id for event in household.events() if event.payload.type.startswith("memory.")}
    assert {citation.event_id for citation in answer.sources} == kept
    assert household.ask("how do you know", at=days(40)).text == "On 1 March 2027 you told me “My locker code is 4417”."


def test_the_date_of_telling_is_the_askers_local_one(household):
    household.ask("my bike is green", at=NOON + timedelta(hours=11))
    assert "2 March" in household.ask("when did I tell you about my bike", zone="Asia/Tokyo").text


def test_tomorrow_is_the_speakers_own(household):
    household.ask("my exam is tomorrow", at=NOON - timedelta(hours=11), zone="America/Los_Angeles")
    assert "Monday 1 March 2027" in household.ask("when was my exam", at=days(400), zone="Asia/Tokyo").text


def test_one_breath_makes_several_facts(household):
    household.ask("ok so my sister's called Nia and she's a vet and she lives in Bath")
    assert [text for _, text in facts(household)] == [
        "my sister is called Nia",
        "my sister is a vet",
        "my sister lives in Bath",
    ]


def test_a_change_keeps_history_and_a_repeat_is_evidence(household):
    for day, text in enumerate(["I live in Derby", "I live in Hull", "i live in hull"]):
        household.ask(text, at=days(day))
    answer = household.ask("where do I live", at=days(9))
    assert (answer.text.lower(), len(answer.chain)) == ("you live in hull.", 2)
    before = household.ask("where did I live before Hull", at=days(9))
    assert before.text == "Until 2 March 2027, you used to live in Derby."


def test_a_correction_is_no_part_of_history(household):
    household.ask("I live in Derby")
    household.ask("no wait, Dudley")
    assert facts(household) == [("corrected fact", "I live in Derby"), ("fact", "I live in Dudley")]
    assert household.ask("where did I use to live").kind == "unknown"


def test_doubt_is_hedged_fades_and_replaces_nothing(household):
    household.ask("Raj works at Initech")
    household.ask("I think Raj works at Hooli")
    now, later = (household.ask("where does Raj work", at=days(day)) for day in (0, 90))
    assert "I'm not certain, but Raj works at Hooli" in now.text
    assert "Raj works at Initech" in now.text
    assert (now.confidence, later.confidence) == (0.4, 0.2)


def test_news_that_was_not_understood_as_a_change_is_said_with_the_old_fact(household):
    household.ask("my rent is 800")
    household.ask("the landlord put the rent up to 875")
    assert all(sum in household.ask("how much is my rent").text for sum in ("800", "875"))


def test_a_paraphrase_is_called_the_nearest(household):
    household.ask("the chimney was swept last friday")
    answer = household.ask("when did we last get the chimney cleaned out")
    assert (answer.intent, "26 February" in answer.text) == ("nearest", True)


def test_one_code_is_never_read_out_for_another(household):
    household.ask("hello", "ben")
    household.ask("share this with everyone: the cellar padlock code is 2727")
    for user in ("ana", "ben"):
        for question in ("what's the allotment gate code", "where's the radiator key", "what's my landlord's number"):
            assert household.ask(question, user).kind == "unknown"


@pytest.mark.parametrize(
    "request_", ["clear your whole memory of me", "forget everything about my bike", "bin my bike insurance"]
)
def test_a_wide_or_unclear_request_to_forget_waits_for_a_yes(household, request_):
    household.ask("my bike is green")
    assert household.ask(request_).kind == "question"
    household.ask("what is a yes")
    household.ask("yes")
    assert facts(household) == [("fact", "my bike is green")]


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
    for text in ["thanks", "do I own a boat", "send a text to Sam", "qwe zxc", "um", "I wish I lived in Rome"]:
        household.ask(text)
    assert household.ask("what do you know about me").kind == "unknown"


def test_a_fragment_is_kept_only_if_the_speaker_says_yes(household):
    assert household.ask("dentist on friday").kind == "question"
    assert household.ask("yes", "ben").intent == "yes"
    assert household.ask("yes").intent == "statement"
    household.ask("yes")
    assert [hit.text for hit in household.recall("dentist")] == ["dentist on friday"]


def test_the_latest_of_many_alike_is_the_answer(household):
    for day in range(70):
        household.ask(f"I parked the car in bay {day}", at=days(day))
    assert household.ask("where did I park the car", at=days(70)).text == "You parked the car in bay 69."


def test_an_idle_memory_sleeps_once(household, monkeypatch):
    monkeypatch.setattr("max3.actors.memory.attention.AWAKE_FOR", timedelta(0))
    household.ask("I passed my driving test today")
    for _ in range(2):
        household.rest()
        household.followers["memory"].step()
    assert len([event for event in household.events() if type(event.payload).__name__ == "Slept"]) == 1


def test_a_damaged_model_is_named_and_words_alone_go_on(household, tmp_path):
    (tmp_path / "model.onnx").write_text("rubbish")
    household.embedder = household.embedder._replace(model=tmp_path / "model.onnx")
    household.restart()
    household.ask("my passport is in the desk")
    assert "desk" in household.ask("where is my passport").text
    assert "model.onnx" in household.call("memory", "notices")[0]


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


def test_a_reply_cites_the_telling_whose_words_it_says(household):
    household.ask("my bike is in the Zanzibar shed")
    first = {each.id for each in household.held() if each.kind == "fact"}
    for count in range(1, 5):
        household.ask("my bike is in the zanzibar shed", at=days(count))
    answer = household.ask("when did I tell you about my bike", at=days(5))
    assert "Zanzibar" in answer.text
    assert first <= {source.event_id for source in answer.sources}


def test_a_slip_about_someone_else_leaves_my_own_fact_standing(household):
    for say in ("I live in Leeds", "I live in York", "no, sorry, my sister lives in York"):
        household.ask(say)
    assert household.ask("where do I live").text == "You live in Leeds."


@pytest.mark.parametrize(
    ("old", "new"), [("I am left-handed", "I am busy now"), ("I like jazz", "I don't like that any more")]
)
def test_an_unrelated_fact_is_not_retired(household, old, new):
    household.ask(old)
    household.ask(new, at=days(1))
    assert ("fact", old) in facts(household)


def test_getting_better_ends_being_ill(household):
    household.ask("I am unwell")
    household.ask("I am better now", at=days(3))
    assert ("past fact", "I am unwell") in facts(household)


def test_a_paraphrase_finds_a_fact_from_long_ago(household):
    household.ask("my salary is 41000")
    for number in range(60):
        household.ask(f"I like song {number}")
    assert "41000" in household.ask("how much do I earn").text.replace(",", "")


def test_a_change_finds_what_it_replaces_behind_hundreds_of_others():
    teller, old = Teller(), ["I live in Leeds", "I eat meat", "I work at Boots"]
    for text in (
        *old,
        *(f"I like song {n}" for n in range(300)),
        "I live in York",
        "I don't eat meat",
        "I quit my job",
    ):
        teller.tell(text)
    assert [held.text for held in teller.keeper.held("ana") if held.kind == "past fact"] == old


def test_a_yes_needs_the_value_that_was_asked(household):
    cases = [
        ("my car is blue", ["is my car blue"], ["is my car red", "is my car black", "is the colour of my car red"]),
        ("my coat is navy", ["is my coat blue"], ["is my coat red"]),
        ("my blue bag is in the shed", ["is my blue bag in the shed"], ["is my red bag in the shed"]),
        ("my house is big", ["is my house large"], ["is my house tiny"]),
        ("I swim on Mondays", ["do I swim on Mondays"], ["do I swim on Tuesday"]),
        (
            "my birthday is on 3 June",
            ["is my birthday in June", "is my birthday on 3 June"],
            ["is my birthday on 4 June"],
        ),
        ("I play the violin", ["do I play an instrument"], ["do I play the cello"]),
    ]
    for told, right, wrong in cases:
        household.ask(told)
        assert [asked for asked in right + wrong if household.ask(asked).text.startswith("Yes")] == right
