"""The real `wyoming` client, the real engines and the real managers."""

import asyncio
import json
import socket
import struct
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import click
import numpy as np
import pytest
from wyoming.asr import Transcribe
from wyoming.audio import AudioChunk, AudioStop
from wyoming.error import Error
from wyoming.event import Event, read_event, write_event
from wyoming.handle import Handled
from wyoming.info import Describe, Info
from wyoming.ping import Ping
from wyoming.tts import Synthesize, SynthesizeChunk, SynthesizeStart, SynthesizeStop, SynthesizeVoice

from max3.actors.orchestrator.doors.voices import Voices
from max3.actors.orchestrator.manager import Orchestrator
from max3.config.errors import MaxError
from max3.interfaces.cli import cli
from max3.interfaces.cli import wyoming as command
from max3.interfaces.wyoming import peer, server
from max3.interfaces.wyoming.recording import Recording
from max3.perception.audio import RATE, silence
from tests.interfaces.local import resident_of
from tests.interfaces.place import PATIENCE_S, eventually
from tests.interfaces.wyoming.assistant import HOST, sound_of, utterance

SECRET, QUESTION = "my gate code is 4417", "what is my gate code"


def is_alive(assistant):
    return assistant.exchange([Ping("there?")], "pong") == [Event("pong", {"text": "there?"})]


def connected(assistant):
    return socket.create_connection((HOST, assistant.port), PATIENCE_S)


def names(household):
    return [member.name for member in resident_of(household).members()]


@pytest.fixture
def hints(transcriber, monkeypatch):
    """Those of each transcription."""
    given, transcribe = [], transcriber.transcribe
    monkeypatch.setattr(transcriber, "transcribe", lambda audio, names: given.append(names) or transcribe(audio, names))
    return given


def test_it_offers_what_home_assistant_looks_for(serve, household):
    household.ask("hello", "perpetua")
    (event,) = serve("perpetua").exchange([Event("something-newer"), Describe()], "info")
    info = Info.from_event(event)
    (asr,), (handle,), (tts,) = info.asr, info.handle, info.tts
    assert [program.installed for program in (asr, handle, tts)] == [True] * 3
    assert [(each.installed, each.languages) for each in (*asr.models, *handle.models, *tts.voices)] == [
        (True, ["en"])
    ] * 3
    assert (tts.supports_synthesize_streaming, info.satellite, info.intent) == (True, None, [])
    assert "perpetua" not in str(event).lower()


def test_a_spoken_question_gets_a_spoken_answer(serve, household, speak):
    household.ask("my dog is called Charlie")
    assistant = serve("Ana")
    reply = assistant.tell(assistant.hear(speak("What is my dog called?"), rate=44_100, width=3, channels=2))
    assert reply.type == "handled"
    assert "Charlie" in assistant.hear(assistant.say(Handled.from_event(reply).text).at())
    assert [event.payload.type for event in household.events()].count("emotion.voice.measured") == 1


@pytest.mark.parametrize("layout", [(8000, 1, 1), (16_000, 2, 1), (22_050, 3, 2), (48_000, 4, 6)])
def test_any_format_is_the_same_sound(layout):
    tone, recording = (0.5 * np.sin(np.arange(RATE // 4) * 0.2)).astype(np.float32), Recording()
    for chunk in utterance(tone, *layout)[2:-1]:
        recording.add(chunk)
    recording.add(AudioChunk(*layout, b"\0" * (layout[1] > 1)))  # half a sample
    assert recording.samples()[100:3900] == pytest.approx(tone[100:3900], abs=0.02)


def test_no_sound_is_no_words_and_no_words_are_no_sound(serve):
    assistant = serve()
    assert assistant.hear(silence(0.5)) == assistant.hear(silence(0)) == ""
    assert [event.type for event in assistant.exchange([Synthesize(" ")], "audio-stop")] == [
        "audio-start",
        "audio-stop",
    ]
    assert "empty" in assistant.tell("").data["text"]


def test_streamed_text_is_spoken_once_in_the_members_tuning(serve, household):
    resident_of(household).voice.tune("ana", pause=2)
    text = ["Go", "od. Bye."]
    stream = [SynthesizeStart(), *map(SynthesizeChunk, text), Synthesize("".join(text)), SynthesizeStop()]
    events = serve("ana").exchange(stream, "synthesize-stopped")
    assert [event.type for event in events if event.type != "audio-chunk"] == [
        "audio-start",
        "audio-stop",
        "synthesize-stopped",
    ]
    tuned, plain = sound_of(events), serve().say("".join(text), voice=SynthesizeVoice("ana", speaker="ana"))
    assert np.sum(plain.samples == 0) < plain.rate < 2 * tuned.rate <= np.sum(tuned.samples == 0)


def test_it_is_a_guest_whatever_a_peer_claims(serve, household, hints, monkeypatch):
    monkeypatch.setenv("MAX3_HOUSEHOLD__MEMBER", "ana")
    household.ask(SECRET)
    monkeypatch.setattr(Voices, "hints", lambda self, name: [name or "anyone"])
    assistant, before = serve(), len(household.events())
    claims = dict.fromkeys(("user", "user_id", "member", "speaker", "conversation_id"), "ana")
    assert "4417" not in assistant.tell(QUESTION, context=claims).data["text"]
    assert assistant.tell("my name is Sam", context=claims).type == "not-handled"
    assert assistant.tell("what is 6 times 7").type == "handled"
    assistant.hear(silence(0.1), name="ana", context=claims, transcript_names=["Zed"])
    serve("ana").hear(silence(0.1))
    assert hints == [["anyone"], ["ana"]]
    assert len(household.events()) == before


def test_a_member_who_asks_to_be_forgotten_is_not_brought_back(serve, household, monkeypatch):
    asked, ask = [], Orchestrator.ask
    monkeypatch.setattr(Orchestrator, "ask", lambda self, request: asked.append(request) or ask(self, request))
    household.ask(SECRET)
    assistant = serve("ana")
    assert "4417" in assistant.tell(QUESTION).data["text"]
    assert (asked[-1].aloud, asked[-1].joins) == (True, False)
    assert Handled.from_event(assistant.tell("forget me")).continue_conversation
    assert not Handled.from_event(assistant.tell("yes")).continue_conversation
    refusal = assistant.tell("my cat is called Tom")
    assert (refusal.type, names(household)) == ("not-handled", [])
    assert len(assistant.say("No.").samples)
    with pytest.raises(MaxError, match="no member"):  # as when the removal comes just after the server's check
        resident_of(household).ask("hello", user="ana", joins=False)
    assert names(household) == []

    household.ask(SECRET)  # someone else, of the same name
    assert assistant.tell(QUESTION) == refusal


def test_it_never_acts_as_a_newcomer_who_took_the_name_between_two_requests(serve, household):
    household.ask(SECRET)
    assistant = serve("ana")
    assert "4417" in assistant.tell(QUESTION).data["text"]
    resident_of(household).remove_member("ana")
    household.ask(SECRET)
    assert "4417" not in assistant.tell(QUESTION).data["text"]


def test_it_stops_acting_as_a_member_who_is_marked_as_a_child_only_beyond_loopback(serve, household):
    household.ask(SECRET, "pip")
    near, far = serve("pip"), serve("pip", is_exposed=True)
    assert "4417" in far.tell(QUESTION).data["text"]
    resident_of(household).mark_child("pip")
    assert "never leave" in far.tell(QUESTION).data["text"]
    assert "4417" in near.tell(QUESTION).data["text"]


def test_what_is_over_a_limit_or_ill_formed_is_refused_and_the_server_goes_on(serve):
    assistant, second = serve(), AudioChunk(8000, 1, 1, bytes(8000))
    for messages, cause in [
        ([second] * 90, "60 seconds"),
        ([AudioChunk(384_000, 4, 64, bytes(1 << 20))] * 33, "32 MB"),
        ([AudioChunk(RATE, 2, 1, bytes(2 << 20))], "1 MB"),
        ([second, AudioChunk(RATE, 2, 1, b"")], "format changed"),
        ([AudioChunk(0, 2, 1, b"ab")], "Bad rate"),
        ([AudioChunk(RATE, 5, 1, b"ab")], "Bad width"),
        ([AudioChunk(RATE, 2, "two", b"ab")], "Bad channels"),
        ([Event("audio-chunk", payload=b"ab")], "well-formed"),
        ([Transcribe(language="de")], "English"),
        ([Synthesize("la " * 4000)], "10,000"),
        ([SynthesizeStart(), *[SynthesizeChunk("la " * 1000)] * 4], "10,000"),
        ([Synthesize("<speak>Hello</speak>", text_format="ssml")], "plain text"),
        ([Event("transcript", {"text": 5})], "well-formed"),
        ([Event("synthesize")], "well-formed"),
    ]:
        (event,) = assistant.exchange(messages)
        assert cause in Error.from_event(event).text
    assert "limit" in assistant.tell("la " * 4000).data["text"]

    headers = [[], {}, {"type": 5}, {"type": "ping", "data": [1]}, {"type": "ping", "payload_length": "many"}]
    headers += [{"type": "ping", "payload_length": 1 << 40}, {"type": "synthesize", "data": {"text": "\ud800"}}]
    for line in [*(json.dumps(header).encode() for header in headers), b"GET / HTTP/1.1", b"\xff", b"x" * (2 << 20)]:
        with connected(assistant) as raw, raw.makefile("rb") as stream:
            raw.sendall(line + b'\n{"type": "ping"}\n')
            error = Error.from_event(read_event(stream))
            assert (error.text in (peer.MALFORMED, peer.TOO_LARGE), read_event(stream)) == (True, None), line[:50]
    assert is_alive(assistant)


def test_a_failure_tells_the_peer_nothing_personal(serve, transcriber, monkeypatch):
    monkeypatch.setattr(transcriber, "transcribe", lambda *_: int(SECRET))
    (event,) = serve().exchange([AudioStop()])
    assert "internal error" in event.data["text"]
    assert "4417" not in str(event)


def test_one_peer_too_many_is_refused_until_another_has_left_or_been_idle(serve, monkeypatch):
    monkeypatch.setattr(server, "MOST_PEERS", 1)
    assistant = serve()
    with connected(assistant) as raw, raw.makefile("rwb") as stream:
        write_event(Synthesize("Yes. " * 2000).event(), stream)
        assert read_event(stream).type == "audio-start"
        assert "clients" in assistant.exchange([Ping()])[0].data["text"]
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # it drops, with no goodbye
    eventually(lambda: is_alive(assistant))

    monkeypatch.setattr(peer, "PATIENCE_S", 0.05)
    with connected(serve()) as raw:
        raw.sendall(b'{"type": "audio-chunk", "payload_length": 100}\nhalf')
        assert raw.recv(1) == b""


def test_others_are_served_while_an_engine_and_a_turn_are_busy(serve, transcriber, monkeypatch):
    begun, release, ask = threading.Semaphore(0), threading.Event(), Orchestrator.ask

    def held(*_):
        begun.release()
        assert release.wait(PATIENCE_S)
        return "at last"

    def slow(self, request):
        return (request.say != "hello" or held()) and ask(self, request)

    slow.concurrent = True
    monkeypatch.setattr(transcriber, "transcribe", held)
    monkeypatch.setattr(Orchestrator, "ask", slow)
    assistant = serve()
    with ThreadPoolExecutor() as pool, ExitStack() as stack:
        stack.callback(release.set)
        hearing, turn = pool.submit(assistant.hear, silence(0.1)), pool.submit(assistant.tell, "hello")
        assert [begun.acquire(timeout=PATIENCE_S) for _ in range(2)] == [True, True]
        assert is_alive(assistant)
        assert len(assistant.say("Yes.").samples)
    assert (hearing.result(), turn.result().type) == ("at last", "handled")


@pytest.fixture
def start(household, transcriber, synthesizer, monkeypatch, capsys):
    """The command, up to where it would serve. It gives what it printed."""

    async def serve(self, listener):
        await asyncio.sleep(0)

    monkeypatch.setattr(command, "connect", lambda user: resident_of(household, user))
    monkeypatch.setattr("max3.perception.transcriber.Transcriber", lambda settings: transcriber)
    monkeypatch.setattr("max3.perception.synthesis.Synthesizer", lambda settings: synthesizer)
    monkeypatch.setattr(server.Server, "serve", serve)
    monkeypatch.setenv("MAX3_WYOMING__PORT", "0")
    return lambda *words: cli.main(["wyoming", *words], standalone_mode=False) or capsys.readouterr()


def test_the_command_acts_only_as_a_member_who_was_chosen_and_exists(start, household, monkeypatch):
    monkeypatch.setenv("MAX3_HOUSEHOLD__MEMBER", "ana")
    household.ask("hello")
    assert "on 127.0.0.1 port" in (printed := start()).out
    assert ("as a guest" in printed.out, printed.err) == (True, "")
    assert "chosen member" in start("--user", "Ana").out
    monkeypatch.setenv("MAX3_WYOMING__MEMBER", "nobody")
    with pytest.raises(MaxError, match="doesn't exist"):
        start()
    assert "as a guest" in start("--user", "guest").out
    assert names(household) == ["ana"]


def test_beyond_loopback_the_command_warns_and_refuses_a_child(start, household, monkeypatch):
    assert [*map(server.is_exposed, ["127.0.0.1", "::1", "0.0.0.0", "::", "192.0.2.7"])] == [False] * 2 + [True] * 3
    household.ask("hello")
    resident_of(household).mark_child("pip")
    assert start("--user", "pip").err == ""
    monkeypatch.setattr(server, "is_exposed", lambda address: True)
    assert "no authentication" in start().err
    assert "erase" in start("--user", "ana").err
    with pytest.raises(MaxError, match="never leave"):
        start("--user", "pip")


def test_a_port_in_use_or_a_bad_address_is_one_line(start):
    with socket.create_server((HOST, 0)) as taken, pytest.raises(MaxError, match=r"already in use.*--port"):
        start("--port", str(taken.getsockname()[1]))
    for words in (["--host", ""], ["--host", "a..b"], ["--port", "70000"], ["--user", ""]):
        with pytest.raises((MaxError, click.UsageError)):
            start(*words)
