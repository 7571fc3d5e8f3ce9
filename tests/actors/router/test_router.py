import json
import logging
from concurrent.futures import ThreadPoolExecutor

import pytest

from max3.actors.router import wire
from max3.actors.router.breaker import DOWN_REST_S, FIRST_REST_S, LONGEST_REST_S, STRIKES, Breaker
from max3.events.envelope import new_id
from max3.events.household import MemberJoined
from tests.actors.router.routed import ANA, BLUE, RED, SHAPE, cloud_at, hold
from tests.interfaces.local import resident_of
from tests.stand_ins.models import Raw, smollm  # noqa: F401

FOR_EVER_S = 3600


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


def test_background_work_makes_way_for_a_turn(routed, server, stack):
    household, (came, _) = routed(url=server.url), hold(server, stack)
    pending = ThreadPoolExecutor().submit(household.complete, is_background=True)
    assert came.wait(120)
    assert household.complete().data == RED
    assert pending.result() is None
    assert sorted(household.outcomes()) == ["answered", "yielded"]
