import pytest

from tests.actors.agenda.diary import Diary


@pytest.fixture
def diary(tmp_path):
    diary = Diary(tmp_path)
    diary.say("pasta timer eleven minutes")
    return diary


def test_several_run_at_once_and_are_told_apart_by_name(diary):
    diary.say("set another one for the bread, 40 minutes")
    diary.wait(minutes=4)
    assert diary.say("how long on the pasta").text == "Your pasta timer has 7 minutes left."
    assert diary.say("stop the pasta timer").intent == "timer.cancel"
    assert diary.say("what timers are running").text == "Your bread timer has 36 minutes left."


def test_max_asks_which_when_it_cannot_tell(diary):
    diary.say("egg timer 3 minutes")
    diary.say("hello")
    assert diary.say("cancel the timer").text == "Which one: the egg timer or the pasta timer?"
    assert diary.say("the second one").text == "I've cancelled your pasta timer."


def test_a_paused_timer_keeps_its_time_and_does_not_ring(diary):
    diary.wait(minutes=1)
    diary.say("pause the timer")
    diary.wait(hours=1)
    answer = diary.say("resume")
    assert (answer.notice, answer.text) == (None, "Your pasta timer has 10 minutes left.")


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("add five minutes to the timer", 15),
        ("two more minutes", 12),
        ("take 3 minutes off", 7),
        ("no, 15", 14),
        ("extend it by 5", 15),
    ],
)
def test_its_length_can_be_changed(diary, said, left):
    diary.wait(minutes=1)
    diary.say(said)
    assert diary.say("how much longer").text == f"Your pasta timer has {left} minutes left."


def test_it_rings_once_even_just_after_it_was_set_and_can_then_be_snoozed(diary):
    diary.wait(minutes=11)
    answer = diary.say("five more minutes")
    assert (answer.notice, answer.text) == ("Your pasta timer is up.", "Your pasta timer has 5 minutes left.")
    assert diary.say("hello").notice is None


def test_all_can_be_cancelled_and_brought_back(diary):
    diary.say("egg timer 3 minutes")
    diary.say("cancel all my timers")
    assert diary.say("undo that").text.count("left") == 2


def test_the_timer_is_not_guessed_at_when_two_are_running(diary):
    diary.say("egg timer 3 minutes")
    assert diary.say("cancel the timer").kind == "question"
    diary.say("the pasta one")
    assert diary.say("is my timer nearly done").text == "Your egg timer has 3 minutes left."


def test_another_can_be_asked_after_by_name_alone(diary):
    diary.say("can i have a quarter of an hour timer")
    diary.say("egg timer 3 minutes")
    assert diary.say("and the pasta").text is None
    diary.say("how long on the eggs")
    assert diary.say("and the pasta").text == "Your pasta timer has 11 minutes left."
