"""Telling and asking, through the real managers. `test_dialogues.py` has the breadth."""

import itertools
from datetime import timedelta

import numpy as np
import pytest

from max3.actors.memory.facts import Keeper
from max3.actors.orchestrator.manager import Orchestrator
from max3.actors.requests import Personal
from max3.actors.turn import Turn
from max3.events.envelope import Event, new_id
from max3.events.household import MemberJoined
from max3.events.privacy import Erased
from max3.storage.log.view import LogView
from tests.household import NOON, Household


def days(count):
    return NOON + timedelta(days=count)


def facts(household, user="ana"):
    held = household.call("orchestrator", "memories.held", Personal(user=user))
    return [(each.kind, each.text) for each in held if "fact" in each.kind]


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
    ("request_", "left"),
    [
        ("the part about the affair, delete that", "Ripon"),
        ("forget where Ysolde lives", "affair"),
    ],
)
def test_forgetting_takes_what_was_named_and_not_the_last_thing_said(household, request_, left):
    household.ask("Ysolde lives in Ripon and is having an affair")
    assert household.ask(request_).kind == "ack"
    ((_, text),) = facts(household)
    assert left in text
    assert [hit.text for hit in household.recall(left)] == [text]


@pytest.mark.parametrize(
    "request_", ["clear your whole memory of me", "forget everything about my bike", "bin my bike insurance"]
)
def test_a_wide_or_unclear_request_to_forget_waits_for_a_yes(household, request_):
    household.ask("my bike is green")
    assert household.ask(request_).kind == "question"
    household.ask("what is a yes")
    household.ask("yes")
    assert facts(household) == [("fact", "my bike is green")]


def test_forgetting_a_new_address_does_not_bring_back_the_old(household):
    household.ask("I live in Derby")
    household.ask("I moved to Hull", at=days(30))
    household.ask("forget where I live", at=days(31))
    household.restart()
    assert household.ask("where do I live", at=days(32)).kind == "unknown"
    assert facts(household) == [("past fact", "I live in Derby")]


def test_forgetting_someone_takes_the_notes_that_name_them(household, tmp_path):
    (tmp_path / "diary.md").write_text("# Spring\n\nLunch with Ingrid at the quay.\n\n# Summer\n\nThe hedge was cut.\n")
    household.ingest(tmp_path / "diary.md", format="notes", user="ana")
    assert household.ask("forget everything about Ingrid").kind == "question"
    assert "files still have it" in household.ask("yes").text
    assert (household.recall("Ingrid"), len(household.recall("hedge"))) == ([], 1)


def test_a_shared_fact_comes_without_the_rest_of_its_sentence(household):
    household.ask("hello", "ben")
    household.ask("my hamster is called Fudge and my vault code is 6161")
    household.ask("share my hamster's name with Ben")
    answer = household.ask("what is Ana's hamster called", "ben")
    assert "Fudge" in answer.text
    assert "6161" not in answer.model_dump_json(exclude={"sources", "focus"})
    assert [hit.text for hit in household.recall("hamster vault", "ben")] == ["my hamster is called Fudge"]


@pytest.mark.parametrize(
    "request_",
    [
        "share the loft code with Zed",
        "share the loft code with everyone except Ben",
        "share the loft code with Ben, no wait, with Cleo",
        "don't share the loft code with Ben",
        "should I share the loft code with Ben?",
        "Ben must never know the loft code",
        "the loft code is 2047, don't share that with anyone",
        "the loft code is 2047 and I will never tell Ben",
        "the loft code is 2047 and I might share that with Ben",
        "the loft code is 2047 and I need to tell Ben",
        "I need to tell Ben about the loft code",
        "I might share the loft code with Ben later",
        "maybe Ben can know the loft code",
        "did you share the loft code with Ben",
        "nobody can know the loft code",
    ],
)
def test_nothing_is_shared_with_someone_who_was_not_meant(household, request_):
    for user in ("ben", "cleo"):
        household.ask("hello", user)
    household.ask("the loft code is 2047")
    household.ask(request_)
    assert "2047" not in household.ask("what is the loft code", "ben").text


def test_a_new_value_is_not_shared_because_the_old_one_was(household):
    household.ask("share this with the household: the gate code is 1188")
    assert "private" in household.ask("the gate code is now 2299").text
    assert household.ask("what is the gate code", "ben").kind == "unknown"


@pytest.mark.parametrize("written", [False, True], ids=["waiting", "in LanceDB"])
def test_memories_are_their_owners_alone(household, written):
    household.ask("the safe opens with 9921", "Ana")
    household.ask("my kettle is blue", "ben")
    if written:
        household.rest()
        household.restart()
    assert "9921" in household.ask("what does the safe open with", "ANA").text
    assert household.ask("what does the safe open with", "ben").kind == "unknown"
    assert "9921" not in household.ask("what do you know about me", "ben").text
    assert household.recall("safe 9921", "ben") == household.recall("safe", "stranger") == []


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


def test_another_members_request_id_gets_no_reply_of_theirs(household):
    household.ask("my pin is 9921")
    turn = new_id()
    assert "9921" in household.ask("what is my pin", correlation_id=turn).text
    assert household.ask("what is my pin", "ben", correlation_id=turn).kind == "unknown"


def test_the_log_shows_no_trace_of_another_members_statement(household):
    household.ask("my pin is 9921")
    household.ask("my pin is 1299")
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


def test_a_shared_fact_that_changed_in_private_gives_no_hint_of_it(household):
    household.ask("share this with the household: I live in Leeds")
    assert "Leeds" in household.ask("does Ana live in Leeds", "ben").text
    household.ask("I've moved to York")
    for question in ("does Ana live in Leeds", "where did Ana use to live", "what do you know about Ana"):
        assert "changed" not in household.ask(question, "ben").text


def test_a_reply_cites_the_telling_whose_words_it_says(household):
    household.ask("my bike is in the Zanzibar shed")
    first = {each.id for each in household.held() if each.kind == "fact"}
    for count in range(1, 5):
        household.ask("my bike is in the zanzibar shed", at=days(count))
    answer = household.ask("when did I tell you about my bike", at=days(5))
    assert "Zanzibar" in answer.text
    assert first <= {source.event_id for source in answer.sources}


def test_a_forgotten_place_is_not_left_in_a_follow_ups_context(household):
    for say in ("I like tea", "I live in Leeds", "my sister lives in Tobermory", "where does my sister live"):
        household.ask(say)
    household.ask("forget everything about me")
    household.ask("no")
    household.ask("forget where my sister lives")
    assert not any("Tobermory" in event.payload.model_dump_json() for event in household.events())


def test_forgetting_a_code_takes_every_slip_on_the_way_to_it(household):
    for say in ("my pin is 4471", "no, sorry, it's 4417", "no, sorry, it's 4147", "forget my pin"):
        household.ask(say)
    assert facts(household) == []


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


class Teller:
    """One member and a keeper alone, for more facts than a household could be told quickly."""

    def __init__(self, embed=None):
        self.keeper, self._seq = Keeper(embed), itertools.count()

    def turn(self, text):
        return Turn(new_id(), "", "ana", text, NOON, "UTC", True, {"ana": "ana"})

    def fold(self, payload, turn=""):
        self.keeper.fold(Event(next(self._seq), new_id(), turn, None, "", 0, "ana", None, None, payload))

    def tell(self, text):
        turn = self.turn(text)
        for draft in self.keeper.tell(turn, text).drafts:
            self.fold(draft.payload, turn.id)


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


def test_no_compared_sentence_is_remembered_past_an_erasure():
    embedded = []
    teller = Teller(lambda text: embedded.append(text) or np.ones(1))
    teller.tell("my bike is green")
    teller.keeper.answer(question := teller.turn("what make is my bike"))
    before = len(embedded)
    teller.fold(Erased(ids=(new_id(),)))
    teller.keeper.answer(question)
    assert len(embedded) == 2 * before > 0


def kinds_held(household, word):
    held = household.call("orchestrator", "memories.held", Personal(user="ana"))
    return sorted({each.kind for each in held if word in each.text} - {"statement", "open thread"})


def test_forgetting_a_friends_town_leaves_all_else_about_that_town(household, tmp_path):
    (tmp_path / "trip.md").write_text("# Porto trip\n\nPack the blue bag.\n")
    household.ingest(tmp_path / "trip.md", format="notes", user="ana")
    for text in ("Marek lives in Porto", "remind me at 5pm to book flights to Porto", "I lost my hat in Porto"):
        household.ask(text)
    household.ask("forget where Marek lives")
    assert (kinds_held(household, "Porto"), kinds_held(household, "Marek")) == (["fact", "note", "reminder"], [])


@pytest.mark.parametrize("code", ["1984", "246", "sunshine"])
def test_a_password_goes_from_everywhere_however_ordinary_it_looks(household, code):
    household.ask("hello", "ben")
    for text in (f"my alarm password is {code}", f"tell Ben the way in is {code}", "forget my alarm password"):
        household.ask(text)
    assert code not in household.ask("any messages", "ben").text


def test_forgetting_someone_takes_reminders_about_them_and_not_their_namesakes(household):
    for text in ("remind me at 5pm to ring Bill", "remind me at 6pm to pay the gas bill"):
        household.ask(text)
    assert "1 thing" in household.ask("forget everything about Bill").text
    household.ask("yes")
    assert (kinds_held(household, "Bill"), kinds_held(household, "bill")) == ([], ["reminder"])


def test_a_code_in_a_forgotten_note_goes_from_reminders_too(household, tmp_path):
    (tmp_path / "house.md").write_text("Router key: tulip-42\n")
    household.ingest(tmp_path / "house.md", format="notes", user="ana")
    household.ask("remind me at 5pm to type in tulip-42")
    household.ask("forget the router key")
    assert "tulip" not in str([event.payload for event in household.events()])


def test_a_forgetting_turn_leaves_what_is_due_for_the_next(household):
    household.ask("my pin is 9921")
    household.ask("remind me in 5 minutes to stir the soup")
    later = NOON + timedelta(minutes=6)
    assert "soup" not in household.ask("forget my pin", at=later).text
    assert "soup" in household.ask("hello", at=later).text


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
