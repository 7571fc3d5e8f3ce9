import json
import logging
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from max3.actors.router import cache, wire
from max3.actors.router.breaker import DOWN_REST_S, FIRST_REST_S, LONGEST_REST_S, STRIKES, Breaker
from max3.actors.router.calls import Call, Message, has_model
from max3.actors.router.policy import Quoted, may_receive
from max3.actors.router.routes import Route
from max3.events.envelope import Draft, new_id
from max3.events.household import GUEST, MemberJoined, MemberMarked
from max3.events.llm import Audit
from max3.events.privacy import Erased, Unshared
from max3.storage.log.reader import LogReader
from tests.household import Household
from tests.interfaces.local import resident_of
from tests.models import Raw, Scripted, smollm  # noqa: F401

ANA, BEN = new_id(), new_id()
SHAPE = {
    "type": "object",
    "properties": {"colour": {"enum": ["red", "blue"]}, "count": {"type": "number"}},
    "required": ["colour"],
    "additionalProperties": False,
}
RED, BLUE = {"colour": "red"}, {"colour": "blue"}
FOR_EVER_S = 3600


class Routed(Household):
    """Only the router and the writer are ever made."""

    def start(self):
        self.call = lambda *_: None
        super().start()
        del self.call

    def complete(self, text="my zebra is red", **fields):
        messages = (Message(role="user", content=text),)
        fields = {"use": "chat", "shape": SHAPE, "most_tokens": 30, "correlation_id": new_id(), "owner": ANA, **fields}
        return self.call("router", "complete", Call(messages=messages, **fields))

    def log(self, payload, owner):
        return self.call("writer", "append", [Draft(payload, new_id(), owner=owner)])[0].id

    def audits(self):
        return self.logged(Audit)

    def outcomes(self):
        return [event.payload.outcome for event in self.audits()]


@pytest.fixture
def stack():
    with ExitStack() as made:
        yield made


@pytest.fixture
def routed(tmp_path, stack):
    def make(cloud=None, **llm):
        household = Routed(tmp_path / "home", embed=False, llm={"timeout_s": 120, **llm}, cloud=cloud or {})
        stack.callback(household.stop)
        return household

    return make


@pytest.fixture
def server(stack):
    return stack.enter_context(Scripted(lambda _: RED))


@pytest.fixture
def other(stack):
    return stack.enter_context(Scripted(lambda _: BLUE, models=("other",)))


@pytest.fixture
def dead(stack):
    """A port of our own, where nothing listens."""
    held = stack.enter_context(socket.socket())
    held.bind(("127.0.0.1", 0))
    return f"127.0.0.1:{held.getsockname()[1]}"


def cloud_at(server, provider="openai", **more):
    return {"enabled": True, "model": f"{provider}/big", "url": server.url, **more}


def hold(server, stack):
    """Make it keep its next reply back. The events are for when the request has come, and to let the reply go."""
    came, go = threading.Event(), threading.Event()
    stack.callback(go.set)

    def reply(_):
        if not came.is_set():
            came.set()
            go.wait()
        return RED

    server.reply = reply
    return came, go


def test_a_real_server_keeps_to_the_schema(routed, smollm):  # noqa: F811
    shape = {**SHAPE, "properties": {"colour": {"enum": ["zq-red", "zq-blue"]}}}  # no model says that unprompted
    found = routed(**smollm).complete("What colour is the sky?", shape=shape)
    assert (found.model, found.tier) == ("SmolLM2-135M", "local")
    assert found.data in ({"colour": "zq-red"}, {"colour": "zq-blue"})


def test_it_asks_the_first_chat_model_for_the_schema_and_logs_no_words(routed, server):
    server.models = ("nomic-embed-text", "big:120b-cloud", "small", "second")
    household, turn = routed(url=server.url.removesuffix("/v1")), new_id()
    rests_on = household.log(MemberJoined(name="ana"), ANA)
    assert household.complete(correlation_id=turn, rests_on=(rests_on,)).data == RED
    (body,), (audit,) = server.requests, household.audits()
    assert (body["model"], body["temperature"], body["max_tokens"]) == ("small", 0, 30)
    assert body["response_format"]["json_schema"]["schema"] == SHAPE
    assert (audit.owner, audit.correlation_id, audit.derived_from) == (ANA, turn, [rests_on])
    assert audit.payload.model_dump(exclude={"latency_ms"}) == {
        "use": "chat",
        "tier": "local",
        "model": "small",
        "outcome": "answered",
        "cached": False,
        "earlier": (),
        "prompt_characters": 15,
        "reply_characters": 17,
    }


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("Red, I think.", "invalid"),
        ('{"colour": "red"', "invalid"),
        ({"colour": "green"}, "invalid"),
        ('{"colour": "red", "count": NaN}', "invalid"),
        ("[" * 5000, "invalid"),
        (json.dumps(RED) + " " * 20_000, "invalid"),
        (Raw(b" " * (wire.LARGEST_RESPONSE + 1), 200), "invalid"),
        (Raw(b"<html>", 200), "failed"),
        (Raw(status=500), "failed"),
        (Raw(status=429), "refused"),
        (Raw(status=422), "refused"),
    ],
    ids=range(11),
)
def test_a_bad_reply_gives_none_and_is_not_retried(routed, server, reply, outcome):
    server.reply = lambda _: reply
    household = routed(url=server.url)
    assert household.complete() is None
    assert (len(server.requests), household.outcomes()) == (1, [outcome])


@pytest.mark.parametrize("provider", [None, "openai", "groq"])
def test_no_redirect_is_followed(routed, server, other, provider):
    server.reply = lambda _: Raw(status=307, headers=(("Location", f"{other.url}/chat/completions"),))
    household = routed(cloud=cloud_at(server, provider)) if provider else routed(url=server.url)
    assert household.complete(asked_for_cloud=True) is None
    assert (len(server.requests), other.requests) == (1, [])


def test_the_environment_neither_diverts_a_local_call_nor_lends_it_a_key(routed, server, other, monkeypatch):
    for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "OPENAI_BASE_URL", "OPENAI_API_BASE", "HOSTED_VLLM_API_BASE"):
        monkeypatch.setenv(name, other.url)
    for name in ("OPENAI_API_KEY", "OPENAI_ORGANIZATION", "HOSTED_VLLM_API_KEY"):
        monkeypatch.setenv(name, "sk-private")
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    wire._client.cache_clear()
    assert routed(url=server.url, model="gpt-4o").complete().data == RED
    assert not other.requests
    assert "sk-private" not in str(server.headers)


def test_neither_a_prompt_nor_a_key_is_printed_or_logged(routed, server, monkeypatch, capfd, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("MY_KEY", "sk-private")
    household = routed(url=server.url, key="sk-local", cloud=cloud_at(server, key_variable="MY_KEY"))
    assert household.complete(owner=None)
    server.reply = lambda _: Raw(b'{"error": {"message": "zebra sk-private sk-local"}}', 401)
    assert household.complete("a zebra", owner=None) is None
    assert [each["authorization"] for each in server.headers[1:]] == ["Bearer sk-local", "Bearer sk-private"]
    shown = f"{capfd.readouterr()} {caplog.text} {household.events()} {household.settings}"
    assert not [word for word in ("zebra", "sk-private", "sk-local") if word in shown]


@pytest.mark.parametrize("is_dripping", [False, True])
def test_a_slow_server_is_given_up_on_and_then_left_alone(routed, server, is_dripping):
    if is_dripping:
        server.reply = lambda _: Raw(b" " * 100_000, 200, drip_s=0.02)
    else:
        server.delay_s = FOR_EVER_S
    household = routed(url=server.url, model="scripted", timeout_s=0.5)
    assert [household.complete(), household.complete()] == [None, None]
    assert household.outcomes() == ["timeout", "resting"]
    status = resident_of(household).llm.status()
    assert status.servers[0].rests_for_s
    assert not status.available


def test_the_end_of_a_turns_time_is_not_held_against_the_server(routed, server):
    household, server.delay_s = routed(url=server.url, timeout_s=FOR_EVER_S), FOR_EVER_S
    assert [household.complete(within_s=0.05), household.complete(within_s=-1)] == [None, None]
    server.delay_s = 0
    assert household.complete()


def test_the_breaker_rests_longer_each_time_until_an_answer():
    now = [0]
    breaker, rests = Breaker(lambda: now[0]), []
    for outcome in ["failed"] * STRIKES + ["timeout"] * 5 + ["answered", "unreachable", "invalid", "timeout"]:
        breaker.note(outcome, had_time=True)
        rests.append(breaker.rests_for_s)
        now[0] += breaker.rests_for_s
    assert rests == [0, 0, FIRST_REST_S, 60, 120, 240, 480, LONGEST_REST_S, 0, DOWN_REST_S, 0, FIRST_REST_S]


def test_it_falls_back_and_keeps_the_key_from_the_second_server(routed, dead, other):
    household = routed(url=dead, model="first", key="sk-local", fallback_url=other.url)
    assert household.complete().data == BLUE
    assert "first: unreachable, then local model other: answered" in household.audits()[0].payload.story()
    assert "sk-local" not in str(other.headers)
    status = resident_of(household).llm.status()
    assert [(each.role, each.problem) for each in status.servers] == [
        ("main", "nothing listens there"),
        ("fallback", None),
    ]


def test_the_judge_is_never_replaced_by_the_model_that_it_judges(routed, server, other):
    household = routed(url=server.url, judge="stern", judge_url=other.url)
    assert household.complete(is_judge=True).model == "stern"
    other.reply = lambda _: Raw()
    assert household.complete("again", is_judge=True) is None
    assert not server.requests


def test_the_cache_is_bounded_and_each_members_own(routed, server, monkeypatch):
    monkeypatch.setattr(cache, "MOST_REPLIES", 2)
    household = routed(url=server.url)
    household.complete().data["colour"] = "spoilt"
    assert household.complete().data == RED
    for fields in [{"owner": BEN}, {"owner": GUEST}, {"owner": GUEST}, {"text": "more"}, {}]:
        household.complete(**fields)
    assert [each.payload.cached for each in household.audits()] == [False, True] + [False] * 5
    assert len(server.requests) == 6


@pytest.mark.parametrize("kind", [Erased, Unshared])
def test_an_erasure_empties_the_cache(routed, server, kind):
    household = routed(url=server.url)
    household.complete()
    household.log(kind(ids=(household.log(MemberJoined(name="ben"), BEN),)), BEN)
    household.complete()
    assert len(server.requests) == 2


@pytest.mark.parametrize("is_quoted", [True, False])
def test_a_call_in_flight_is_not_cached_after_an_erasure_and_is_lost_if_it_quoted_it(routed, server, stack, is_quoted):
    household, (came, go) = routed(url=server.url), hold(server, stack)
    gone = household.log(MemberJoined(name="ana"), ANA)
    pending = ThreadPoolExecutor().submit(household.complete, rests_on=(gone,) * is_quoted)
    assert came.wait(120)
    household.log(Erased(ids=(gone,)), ANA)
    go.set()
    assert (pending.result() is None, household.audits()[0].owner is None) == (is_quoted, is_quoted)
    household.complete()
    assert len(server.requests) == 2


def test_background_work_makes_way_for_a_turn(routed, server, stack):
    household, (came, _) = routed(url=server.url), hold(server, stack)
    pending = ThreadPoolExecutor().submit(household.complete, is_background=True)
    assert came.wait(120)
    assert household.complete().data == RED
    assert pending.result() is None
    assert sorted(household.outcomes()) == ["answered", "yielded"]


def test_a_guests_call_is_logged_as_nobodys(routed, server):
    household, turn = routed(url=server.url), new_id()
    assert household.complete(owner=GUEST, correlation_id=turn)
    (audit,) = household.audits()
    assert (audit.owner, audit.payload.prompt_characters) == (None, None)
    assert audit.correlation_id != turn


def test_a_replayed_home_makes_no_calls(routed, server):
    household = routed(url=server.url)
    household.log(MemberJoined(name="ana"), ANA)
    household.home.parent_link.write_text(str(household.home.keys))
    assert not has_model(household.home, household.settings)
    assert (household.complete(), server.requests) == (None, [])


def test_the_cloud_gets_only_what_is_nobodys_or_was_asked_for(routed, dead, other):
    household = routed(url=dead, cloud=cloud_at(other))
    hers, his = household.log(MemberJoined(name="ana"), ANA), household.log(MemberJoined(name="ben"), BEN)
    for fields in [
        {},
        {"is_judge": True},
        {"asked_for_cloud": True, "is_child": True},
        {"asked_for_cloud": True, "owner": GUEST},
        {"asked_for_cloud": True, "is_background": True},
        {"asked_for_cloud": True, "rests_on": (hers, his)},
        {"owner": None, "rests_on": (hers,)},
    ]:
        assert household.complete(**fields) is None
    assert not other.requests
    assert household.complete(owner=None).tier == "cloud"
    assert household.complete(asked_for_cloud=True, rests_on=(hers,)).tier == "cloud"
    assert household.complete() is None  # nor from the cache


def test_the_cloud_is_off_until_enabled(routed, server, other):
    household = routed(url=server.url, cloud=cloud_at(other, enabled=False))
    assert household.complete(asked_for_cloud=True).tier == "local"
    assert not other.requests


def test_nothing_is_sent_to_the_cloud_without_its_key(routed, other):
    household = routed(cloud=cloud_at(other, key_variable="A_KEY_THAT_IS_NOT_SET"))
    assert (household.complete(asked_for_cloud=True), other.requests) == (None, [])
    assert resident_of(household).llm.status().cloud_problem


def test_the_households_other_machine_gets_nothing_of_a_child_or_a_guest(routed):
    household, route = routed(), Route("local", "http://study.invalid/v1", "any")
    his = household.log(MemberJoined(name="ben"), BEN)

    def may(**fields):
        call = Call(**{"use": "", "messages": (), "shape": {}, "most_tokens": 1, "correlation_id": "", **fields})
        return may_receive(route, call, Quoted(call, LogReader(household.home)))

    assert may(owner=ANA, rests_on=(his,))
    household.log(MemberMarked(child=True), BEN)
    assert not any([may(owner=ANA, rests_on=(his,)), may(owner=BEN, is_child=True), may(owner=GUEST)])
