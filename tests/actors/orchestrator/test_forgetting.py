"""The orchestrator's side of forgetting. A script stands in for the dialogue, so that each case is exact."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from max3.actors.orchestrator.conversation.dialogue import Dialogue
from max3.actors.orchestrator.erasure import expiry, reach
from max3.actors.orchestrator.erasure.eraser import Eraser
from max3.actors.requests import Mark, Remove
from max3.actors.turn import Forgetting, Outcome
from max3.config.errors import MaxError
from max3.events.conversation import Answer, Citation, ReplyGiven, UtteranceHeard
from max3.events.envelope import Draft, new_id
from max3.events.household import HOUSEHOLD
from max3.events.memory import FactLearned, StatementKept
from max3.events.privacy import Erased, Unshared
from max3.storage.log.fork import fork
from max3.storage.log.view import LogView
from tests.household import NOON, Household


def fact(text):
    return FactLearned(subject="", relation="", object=text, at=NOON)


def answer(text, *cited, kind="answer"):
    sources = tuple(Citation(source="you", retrieved_at=NOON, event_id=event_id) for event_id in cited)
    return Answer(text=text, kind=kind, intent="test", sources=sources)


class Scripted(Household):
    def __init__(self, folder, script, **sections):
        self.script, self.turns = script, []
        super().__init__(folder, embed=False, **sections)

    def turn(self, said, decide, user="ana", **fields):
        self.script[said] = lambda turn: (self.turns.append(turn), decide(turn))[1]
        return self.ask(said, user, **fields)

    def tell(self, said, *facts, user="ana", **fields):
        """Returns the facts' IDs."""
        kept = StatementKept(text=said, at=NOON, zone=fields.get("zone"))
        payloads = [kept, *map(fact, facts)]
        self.turn(said, lambda turn: Outcome(answer("ok"), tuple(map(turn.draft, payloads))), user, **fields)
        return [event.id for event in self.events() if event.payload in payloads[1:]]

    def reply(self, said, text, *cited, user="ana", kind="answer"):
        self.turn(said, lambda turn: Outcome(answer(text, *cited, kind=kind)), user)

    def forget(self, user="ana", correlation_id=None, **what):
        outcome = Outcome(answer("I forgot the thing", kind="ack"), forget=Forgetting(**what))
        return self.turn("forget it", lambda turn: outcome, user, correlation_id=correlation_id or new_id())

    def context(self, user):
        self.reply("and?", "well", user=user)
        return self.turns[-1].last, self.turns[-1].topic

    def words(self):
        payloads = [getattr(event.payload, "answer", event.payload) for event in self.events()]
        return {payload.text for payload in payloads if hasattr(payload, "text")} - {"ok", "That's forgotten."}


@pytest.fixture
def make(tmp_path, monkeypatch):
    script, made = {}, []
    monkeypatch.setattr(Dialogue, "respond", lambda self, turn: script[turn.text](turn))
    yield lambda name="home", **sections: (made.append(Scripted(tmp_path / name, script, **sections)), made[-1])[1]
    for home in made:
        home.stop()


@pytest.fixture
def home(make):
    return make()


def test_a_fact_takes_its_words_its_repeats_and_the_request_but_not_its_siblings(home):
    _, school = home.tell("Odile goes to Fernhollow", "niece: Odile", "school: Fernhollow")
    home.reply("which school?", "It is Fernhollow", school)
    home.reply("and her school?", "Ana says Fernhollow", school, user="ben")
    home.reply("the time?", "Noon")
    home.reply("drop the school", "Are you sure?", kind="question")
    assert home.forget(ids=(school,)).text == "I forgot the thing"
    assert home.words() == {"niece: Odile", "the time?", "Noon"}


def test_each_owner_sees_only_their_own_tombstone(home):
    (code,) = home.tell("the code is 8352", "code: 8352")
    home.reply("code?", "8352", code, user="ben")
    owners = {event.id: event.owner for event in home.events()}
    home.forget(ids=(code,), correlation_id=(request := new_id()))
    for user in ("ana", "ben"):
        (tombstone,) = LogView(home.home, user, ["privacy"]).unread()
        assert {owners.get(gone, tombstone.owner) for gone in tombstone.payload.ids} == {tombstone.owner}
        assert (tombstone.correlation_id == request) == (user == "ana")


def test_traces_take_only_turns_and_secrets_take_anything_of_the_speakers(home):
    home.tell("locker 8352", "locker: 8352")
    home.tell("the same as ever", "bike: eight three five two")
    home.reply("is it 83-52?", "Yes")
    home.tell("mine is 8352 too", "his: 8352", user="ben")
    home.forget(traces=("8352",))
    his = {"mine is 8352 too", "his: 8352"}
    assert home.words() == {"locker 8352", "locker: 8352", "the same as ever", "bike: eight three five two", *his}
    home.forget(secrets=("8352",))
    assert home.words() == his


def test_a_secret_is_not_sought_in_times_zones_names_or_ids(home):
    (kept,) = home.tell("I like tea", "likes: tea", zone="Europe/London")
    home.reply("what do I like?", "Tea", kept)
    before = home.words()
    home.forget(secrets=("2027", "London", "ana", "answer", "text", "0.9", kept))
    assert home.words() == before
    assert [member.name for member in home.call("orchestrator", "roster.members")] == ["ana"]


def test_a_reply_that_goes_leaves_its_turns_statement(home):
    (message,) = home.tell("tell Ana hello", "hello", user="ben")
    kept = StatementKept(text="my mum died", at=NOON)
    home.turn(kept.text, lambda turn: Outcome(answer("Ben says hello", message), (turn.draft(kept),)))
    home.forget("ben", ids=(message,))
    assert home.words() == {"my mum died"}


def test_a_secret_is_also_taken_off_the_households_lists(home):
    home.turn("list it", lambda turn: Outcome(answer("ok"), (turn.draft(fact("safe 8352"), owner=HOUSEHOLD),)))
    home.forget(secrets=("8352",))
    assert home.words() == {"list it"}


def test_statements_written_in_bulk_do_not_take_each_other(home):
    home.tell("hello")
    owner, batch = home.turns[-1].member, new_id()
    drafts = [Draft(StatementKept(text=text, at=NOON), batch, owner=owner) for text in ("first", "second")]
    home.forget(ids=(home.call("writer", "append", drafts)[0].id,))
    assert home.words() == {"hello", "second"}


def test_the_outcomes_own_drafts_are_kept(home):
    (wrong,) = home.tell("it is 1111", "code: 1111")
    outcome = Outcome(answer("ok"), forget=Forgetting((wrong,)))
    home.turn("no, 2222", lambda turn: outcome._replace(drafts=(turn.draft(StatementKept(text="2222", at=NOON)),)))
    assert home.words() == {"2222"}


@pytest.mark.parametrize("by", ["voice", "command"])
def test_a_removed_member_leaves_nothing_and_their_name_starts_afresh(home, by):
    (code,) = home.tell("the code is 8352", "code: 8352")
    first, request = home.turns[-1].member, new_id()
    home.call("orchestrator", "membership.mark", Mark(user="ana", child=by == "command", correlation_id=new_id()))
    home.tell("I like tea", user="ben")
    home.reply("code?", "8352", code, user="ben")
    for _ in ("the request", "its retry"):
        if by == "voice":
            assert home.forget(everything=True, correlation_id=request).kind == "ack"
        else:
            home.call("orchestrator", "membership.remove", Remove(user="ana", correlation_id=request))
        assert [member.name for member in home.call("orchestrator", "roster.members")] == ["ben"]
        home.restart()
    assert {type(event.payload) for event in home.events() if event.owner == first} == {Erased}
    assert home.words() == {"I like tea"}
    home.tell("hello")
    assert home.turns[-1].member != first
    assert not home.call("orchestrator", "roster.members")[0].child


@pytest.mark.parametrize("step", ["forget", "_settle"])
def test_a_retry_after_a_kill_finishes_the_job(home, monkeypatch, step):
    (code,) = home.tell("the code is 8352", "code: 8352")
    request = new_id()
    with monkeypatch.context() as patch:
        patch.setattr(Eraser, step, lambda *_: int("killed"))
        with pytest.raises(ValueError, match="killed"):
            home.forget(ids=(code,), correlation_id=request)
    home.restart()
    assert home.forget(ids=(code,), correlation_id=request).kind == "ack"
    assert (home.words(), home.recall("code 8352")) == (set(), [])


def test_a_turn_in_flight_is_waited_for_and_its_reply_erased(home):
    (code,) = home.tell("the code is 8352", "code: 8352")
    has_begun = threading.Event()

    def slowly(turn):
        has_begun.set()
        time.sleep(0.3)
        return Outcome(answer("8352", code))

    with ThreadPoolExecutor() as pool:
        asking = pool.submit(home.turn, "code?", slowly, "ben")
        has_begun.wait()
        home.forget(ids=(code,))
        asking.result()
    assert home.words() == set()


def test_what_a_manager_derives_meanwhile_goes_too(home, monkeypatch):
    (code,) = home.tell("the code is 8352", "code: 8352")
    late, doomed = Draft(fact("summary: 8352"), new_id(), None, home.turns[-1].member, (code,)), reach.doomed
    monkeypatch.setattr(reach, "doomed", lambda *args: (doomed(*args), home.call("writer", "append", [late]))[0])
    home.forget(ids=(code,))
    assert home.words() == set()


@pytest.mark.parametrize("is_restarted", [False, True])
@pytest.mark.parametrize("by", ["forgetting", "unsharing", "an unshare from elsewhere"])
def test_nothing_can_be_followed_up_once_it_is_withdrawn(home, by, is_restarted):
    (code,) = home.tell("the code is 8352", "code: 8352")
    unshare = Draft(Unshared(ids=(code,)), new_id(), owner=home.turns[-1].member)
    home.reply("the time?", "Noon", user="cleo")
    home.reply("the time?", "Noon", user="ben")
    home.reply("code?", "It is 8352", code, user="ben")
    if by == "forgetting":
        home.forget(ids=(code,))
    elif by == "unsharing":
        home.turn("stop", lambda turn: Outcome(answer("ok"), (turn.draft(unshare.payload),)))
        assert "It is 8352" not in home.words()
    else:
        home.call("writer", "append", [unshare])
    if is_restarted:
        home.restart()
    assert home.context("ben") == (None, None)
    assert home.context("cleo")[0].text == "Noon"


def test_a_running_replay_honours_its_parents_later_erasures_and_unshares(home, make, tmp_path):
    code, key = home.tell("8352, and the frog", "code: 8352", "key: frog")
    unshare = Draft(Unshared(ids=(key,)), new_id(), owner=home.turns[-1].member)
    home.reply("key?", "frog", key, user="ben")
    fork(home.home, None, home.home.locate(tmp_path / "past"))
    past = make("past")
    assert past.recall("8352")
    home.forget(ids=(code,))
    home.call("writer", "append", [unshare])
    assert past.recall("8352") == []
    assert past.context("ben") == (None, None)
    assert past.forget(ids=(key,)).kind == "refusal"
    past.rest()
    assert not [path for path in past.home.root.rglob("*") if path.is_file() and b"frog" in path.read_bytes()]


def test_nothing_of_a_guests_is_kept_and_they_see_only_the_world(home):
    home.turn("add milk", lambda turn: Outcome(answer("ok"), (turn.draft(fact("milk"), owner=HOUSEHOLD),)))
    home.tell("hello", user="ben")
    before = home.events()
    home.reply("the time?", "Noon", user="Guest")
    assert (home.turns[-1].is_guest, home.turns[-1].names, home.context("guest")[0].text) == (True, {}, "Noon")
    assert home.turn("keep it", lambda turn: Outcome(answer("ok"), (turn.draft(fact("x")),)), "guest").kind == "refusal"
    assert home.events() == before
    assert LogView(home.home, "guest").unread() == []
    assert [event.payload.text for event in LogView(home.home, "ben", ["memory.fact"]).unread()] == ["milk"]
    for refused in (
        lambda: home.recall("milk", "guest"),
        lambda: home.held("guest"),
        lambda: home.ingest("x", user="guest"),
    ):
        with pytest.raises(MaxError, match="guest"):
            refused()
    with pytest.raises(MaxError, match="can't be a member's name"):
        home.ask("hello", user="Household")


def test_old_turns_expire_in_steps_and_take_nothing_with_them(make, monkeypatch):
    monkeypatch.setattr(expiry, "FIRST_SWEEP_S", 0)
    monkeypatch.setattr(expiry, "MOST_ERASED", 3)
    home = make()
    (code,) = home.tell("the code is 8352", "code: 8352")
    home.reply("code?", "It is 8352", code, user="ben")
    home.reply("the time?", "Noon")
    home.reply("still there?", "Yes")
    last_old, first_new = (event.time for event in home.events()[-3:-1])
    day = last_old - last_old.replace(year=last_old.year - 1)
    monkeypatch.setattr(expiry, "datetime", type("Clock", (), {"now": lambda zone: first_new + day}))
    home.stop()
    home = make(privacy={"keep_days": day.days})
    for _ in range(3):
        home.followers["orchestrator"].step()  # though it is not quiet
    assert home.words() == {"the code is 8352", "code: 8352", "still there?", "Yes"}
    assert len(home.logged(UtteranceHeard | ReplyGiven)) == 2
    assert max(len(event.payload.ids) for event in home.logged(Erased)) <= 3
    assert home.context("ana")[0].text == "Yes"


def test_polling_for_notices_is_not_interaction(home):
    home.tell("hello")
    home.call("orchestrator", "news.collect", "ana")
    before = [follower._last_query for follower in home.followers.values()]
    assert home.call("orchestrator", "news.collect", "ana") == home.call("orchestrator", "news.collect", "nobody") == []
    assert [follower._last_query for follower in home.followers.values()] == before
