import pytest

from tests.actors.agenda.diary import Diary

PLUMBER = "Message from Ana: “the plumber's coming at 3”."


@pytest.fixture
def diary(tmp_path):
    diary = Diary(tmp_path)
    assert diary.say("tell Ben the plumber's coming at 3").intent == "message.leave"
    return diary


def test_it_reaches_only_its_recipient_once_and_can_be_asked_for_again(diary):
    assert "Not yet" in diary.say("did Ben get my message").text
    other = diary.say("any messages?", "cleo")
    assert (other.notice, other.text) == (None, "You have no messages.")
    assert [diary.say("hello", "ben").notice for _ in range(2)] == [PLUMBER, None]
    assert diary.say("repeat the message", "ben").text == PLUMBER
    assert "Yes" in diary.say("did he get it").text


def test_asking_for_it_does_not_say_it_twice(diary):
    answer = diary.say("any messages for me", "ben")
    assert (answer.notice, answer.text) == (None, PLUMBER)
    assert diary.say("hello", "ben").notice is None


@pytest.mark.parametrize("said", ["cancel that", "withdraw my message to Ben", "don't tell Ben", "forget that"])
def test_it_can_be_taken_back(diary, said):
    assert diary.say(said).kind == "ack"
    answer = diary.say("any messages", "ben")
    assert (answer.notice, answer.text) == (None, "You have no messages.")


def test_only_its_sender_can_take_it_back_or_ask_after_it(diary):
    for said in ("cancel the message to Ben", "forget the message to Ben", "did Ben get the message"):
        assert diary.say(said, "cleo").text == "You haven't left such a message."
    assert diary.say("hello", "ben").notice == PLUMBER


def test_everyone_means_everyone_else(diary):
    diary.say("let everyone know that dinner is ready", "ben")
    notices = [diary.say("hello", user).notice for user in ("ana", "cleo", "ben")]
    assert notices == ["Message from Ben: “dinner is ready”."] * 2 + [None]


def test_a_reminder_for_someone_else_waits_for_its_time(diary):
    diary.say("remind Cleo to put the bins out at 7pm")
    assert diary.say("any messages", "cleo").text == "You have no messages."
    diary.wait(hours=10)
    assert diary.say("hello", "cleo").notice.startswith("Ana reminds you to “put the bins out at 7pm”.")


def test_max_asks_for_a_message_that_is_missing(diary):
    assert diary.say("leave a message for Cleo").kind == "question"
    diary.say("the cat is out")
    assert diary.say("hello", "cleo").notice == "Message from Ana: “the cat is out”."


@pytest.mark.parametrize("said", ["tell Dave I'm late", "let my landlord know the boiler's broken", "ask Dave to ring"])
def test_max_does_not_claim_to_reach_anyone_else(diary, said):
    answer = diary.say(said)
    assert (answer.kind, len(diary.log)) == ("refusal", 1)
    assert "no member" in answer.text
