"""The loop with its real engines, in a simulated room that echoes, where time passes only as frames do."""

import time
from concurrent.futures import Executor, Future

import numpy as np
import pytest

from max3.actors.reports import Announcement
from max3.config.errors import MaxError
from max3.interfaces.voice import addressing, enrolling
from max3.interfaces.voice.bulletins import Bulletins
from max3.interfaces.voice.ear import Ear, Identifier, Recognised, Who
from max3.interfaces.voice.loop import Loop
from max3.interfaces.voice.mouth import Mouth
from max3.interfaces.voice.speaking import Display, Speaking
from max3.language.words import words_of
from max3.perception.audio import RATE, Sound, silence
from max3.perception.speakers import load_encoder
from max3.perception.vad import FRAME
from max3.perception.wake import WakeWord
from tests.samples.speech import spoken

LONG_REPLY = "Hey Max, what can you do?"


class AtOnce(Executor):
    def submit(self, work, *args):
        future = Future()
        try:
            future.set_result(work(*args))
        except MaxError as error:
            future.set_exception(error)
        return future


class Talk:
    def __init__(self, resident, transcriber, synthesizer, user="ana", echo=0.5):
        self.turns, self.told, self.played, self._echo = [], [], [silence(FRAME / RATE)] * 8, echo
        self.echo_frames = 4
        self.speaking = Speaking(resident, Mouth(resident, synthesizer), Display(self._note, *[self.told.append] * 2))
        self.ear = Ear(resident, transcriber, Identifier(resident, user, self.told.append))
        self.loop = Loop(resident, self.ear, WakeWord("hey max", transcriber), self.speaking, AtOnce())

    def _note(self, heard, reply):
        self.turns.append(reply.report(heard))

    def hear(self, sound):
        playback = self.speaking.playback
        for frame in np.pad(sound, (0, -len(sound) % FRAME)).reshape(-1, FRAME):
            while self.speaking.is_busy and playback.is_empty:
                time.sleep(0.002)
            self.played.append(playback.take(FRAME))
            echo = self._echo * self.played[-1 - self.echo_frames]
            self.loop.hear(frame + echo, self.played[-1], time.monotonic())

    def say(self, text, voice="john", then=1.0):
        self.hear(np.concatenate([spoken(text, voice), silence(then)]))

    def listen(self, then=0.5):
        while self.speaking.is_busy:
            self.hear(silence(0.1))
        self.hear(silence(then))

    def turn(self, text, voice="john"):
        self.say(text, voice)
        self.listen()
        return self.turns[-1]


@pytest.fixture
def talk(resident, transcriber, synthesizer):
    made = Talk(resident, transcriber, synthesizer)
    yield made
    made.speaking.playback.clear()  # as a room does, or an unfinished reply would keep the process alive


def test_it_needs_the_wake_word_except_just_after_a_reply(talk, resident):
    talk.say("My car is in the garage.")
    assert not talk.turns
    talk.say("Hey Max.", then=2)
    assert talk.turn("My passport is in the blue folder.")["kind"] == "ack"
    asked = talk.turn("Where is my passport?")
    assert "blue folder" in asked["reply"]
    talk.hear(silence(2))
    talk.say("My bike is in the shed.")
    assert len(talk.turns) == 2
    events = [
        row for row in resident.events(user="ana").to_pylist() if row["correlation_id"] == asked["correlation_id"]
    ]
    assert [row["type"] for row in events] == [
        "conversation.utterance.heard",
        "emotion.voice.measured",
        "conversation.reply.given",
        "voice.turn.timed",
    ]


def test_a_reply_that_is_made_just_as_the_loop_looks_is_not_missed():
    speaking = Speaking(None, None, None)

    class Finishing(Future):
        def done(self):
            speaking.chime()
            return True

    speaking._job = Finishing()
    assert speaking.is_busy


def test_a_sentence_that_trails_off_is_waited_for(talk):
    talk.say("Hey Max, my passport is in the", then=1.1)
    assert "folder" in talk.turn("blue folder.")["transcript"]
    assert len(talk.turns) == 1


def test_speaking_over_it_stops_it_and_a_hush_is_no_turn(talk):
    talk.speaking.greet(in_words=False)
    talk.listen()
    talk.say(LONG_REPLY, then=2.5)
    speech, before = spoken("No, be quiet please."), len(talk.played)
    talk.hear(np.concatenate([speech[np.argmax(np.abs(speech) > 0.02) :], silence(1.5)]))
    sounded = np.flatnonzero(np.concatenate(talk.played[before:]))
    assert 0 < sounded[-1] < 0.25 * RATE
    assert not talk.speaking.is_busy
    assert len(talk.turns) == 1


def test_it_finishes_a_reply_during_which_the_streams_slip(talk, transcriber):
    talk.speaking.greet(in_words=False)
    talk.listen()
    talk.say(LONG_REPLY, then=2)
    for frames in (6, 3, 5):
        talk.echo_frames = frames
        talk.hear(silence(1))
    before = len(talk.played)
    talk.listen(then=2)
    assert len(talk.turns) == 1
    ending = words_of(talk.turns[0]["reply"])[-1]
    assert ending in words_of(transcriber.transcribe(np.concatenate(talk.played[before:])))


@pytest.mark.parametrize("after_s", [0.7, 0.9, 1.1, 1.3])
def test_its_own_voice_at_a_slip_never_reaches_the_ear_but_a_hush_then_does(talk, monkeypatch, after_s):
    """Whisper may read a scrap of it as a hush."""
    heard, recognise = [], talk.ear.recognise
    talk.speaking.greet(in_words=False)
    talk.listen()
    talk.say(LONG_REPLY, then=1 + after_s)
    monkeypatch.setattr(talk.ear, "recognise", lambda audio: heard.append(audio) or recognise(audio))
    for frames in (6, 3, 5):
        talk.echo_frames = frames
        talk.hear(silence(1))
    assert (len(heard), talk.speaking.is_busy) == (0, True)
    talk.echo_frames = 4
    talk.say("Stop.", then=1.5)
    assert (len(talk.turns), talk.speaking.is_busy) == (1, False)


@pytest.mark.parametrize(("echo_frames", "goes_on"), [(4, False), (6, True)], ids=["steady", "slipped"])
def test_the_briefest_hush_is_doubted_only_just_after_a_slip(talk, monkeypatch, echo_frames, goes_on):
    heard, word = [], spoken("Ah, I see.")
    talk.speaking.greet(in_words=False)
    talk.listen()
    talk.say(LONG_REPLY, then=2)
    monkeypatch.setattr(talk.ear, "recognise", lambda audio: heard.append(audio) or Recognised("Okay.", Who("ana"), {}))
    talk.echo_frames = echo_frames
    talk.hear(np.concatenate([silence(0.6), word[np.argmax(np.abs(word) > 0.05) :][: 4 * FRAME], silence(1.5)]))
    assert (len(heard), talk.speaking.is_busy) == (1, goes_on)


def test_its_own_voice_is_no_turn_even_when_it_says_the_wake_word_loudly(resident, transcriber, synthesizer):
    talk = Talk(resident, transcriber, synthesizer, echo=2)
    talk.speaking.playback.add(Sound(spoken("Hey Max, what time is it?", "ljspeech"), RATE))
    talk.listen(then=2)
    assert not talk.turns
    assert talk.turn("Hey Max, what time is it?")["kind"] == "answer"
    talk.listen(then=3)
    assert len(talk.turns) == 1


def test_a_follow_up_in_another_voice_is_a_guests(resident, transcriber, synthesizer):
    sentences = enrolling.TEMPLATES.data["enrolment"]["sentences"]
    enrolling.enroll(resident, load_encoder(resident.settings), "ana", {text: spoken(text) for text in sentences})
    resident.ask("my passport is in the blue folder", user="ana")
    talk = Talk(resident, transcriber, synthesizer, user=None)
    own = talk.turn("Hey Max, can you tell me where my passport is?")
    assert (own["speaker"], "blue folder" in own["reply"]) == ("ana", True)
    assert talk.turn("Yes.", "kristin")["reply"].startswith("That was too short")
    other = talk.turn("Can you tell me where my passport is?", "kristin")
    assert (other["speaker"], "blue folder" in other["reply"]) == (None, False)
    assert other["reply"].startswith("I don't recognise your voice")


def test_a_members_own_wake_threshold_holds(talk, resident):
    resident.voice.tune("ana", wake_threshold=1 - 1e-12)
    talk.say("Hey Max, what time is it?")
    assert not talk.turns


def test_a_failed_turn_is_reported_and_it_goes_on_listening(talk, resident, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(resident.voice, "hints", lambda _: resident.voice.tune("ana", speed=9))
        talk.say("Hey Max, what time is it?")
        talk.listen()
    assert "speed" in talk.told[0]
    assert talk.turn("Hey Max, what time is it?")["kind"] == "answer"


def test_a_private_reminder_is_announced_once_and_read_when_its_owner_asks(talk, resident, transcriber):
    resident.ask("remind me in one second to ring the doctor", user="ana")
    while not talk.told:
        talk.speaking.collect()
        talk.hear(silence(0.1))
    talk.listen()
    talk.speaking.collect()
    talk.hear(silence(0.1))
    heard = transcriber.transcribe(Sound(np.concatenate(talk.played), RATE).at()).lower()
    assert (len(talk.told), "reminder" in heard, "doctor" in heard) == (1, True, False)
    assert "ring the doctor" in talk.turn("Hey Max, what is it?")["reply"]


def test_a_timer_is_still_said_when_people_talk_over_it(talk, resident, transcriber):
    resident.ask("set a timer for one second", user="ana")
    while not talk.speaking.is_busy:
        talk.speaking.collect()
        talk.hear(silence(0.1))
    talk.say("And then we went to the seaside.")
    talk.say("It rained all day.")
    talk.listen()
    assert "timer" in transcriber.transcribe(np.concatenate(talk.played)).lower()
    assert not talk.turns


def test_remarks_do_not_hold_the_window_open_and_a_removed_member_stays_away(talk, resident):
    def remark(text, is_named=False):
        talk.speaking.reply(Recognised(text, Who("ana"), {}), 0, is_named=is_named)
        while talk.speaking.is_busy:
            talk.speaking.playback.take(RATE)
        return talk.speaking.invites_more

    assert remark("I like tea", is_named=True)
    assert [remark(f"I like {thing}") for thing in ("jam", "figs", "rice")] == [True, True, False]
    assert remark("I like soup", is_named=True)
    talk.speaking.greet(in_words=False)
    assert not talk.speaking.invites_more
    resident.remove_member("ana")
    assert not remark("I like nuts", is_named=True)
    assert resident.members() == []


def test_only_a_timer_outlives_the_residents_list_of_what_is_due():
    bulletins = Bulletins()
    timer, message = (
        Announcement(key=key, member=None, text="", is_delivered=key == "timer") for key in ("timer", "m")
    )
    bulletins.update([message, timer])
    bulletins.update([])
    assert [bulletins.take(), bulletins.take()] == [timer, None]


@pytest.mark.parametrize(
    ("transcript", "request_"),
    [("Hey, Max, what time is it?", "what time is it?"), ("I said hey Max to him", "I said hey Max to him")],
)
def test_without_a_waking_only_an_opening_phrase_is_dropped(transcript, request_):
    assert addressing.request_in(transcript, "hey max", is_woken=False) == request_


@pytest.mark.parametrize(
    ("heard", "left"),
    [
        ("Okay, okay, that's enough.", ""),
        ("Stop talking, please. Hey Max.", "Hey Max."),
        ("No, I meant Hungary.", "No, I meant Hungary."),
        ("Wait, no, I meant Hungary.", "no, I meant Hungary."),
        ("No, stop. What time is it?", "What time is it?"),
        ("No, no.", ""),
        ("Stop the timer.", "Stop the timer."),
    ],
)
def test_the_hushing_in_an_interruption_is_no_part_of_a_turn(heard, left):
    assert addressing.after_hush(heard) == left
