import pytest

from tests.household import Household


@pytest.fixture
def household(tmp_path):
    household = Household(tmp_path, embed=False)
    for said in ("my sister is called Zoë", "Zoë lives in Leeds", "Marek works at Fernhollow"):
        household.ask(said)
    household.ask("hello", "ben")
    yield household
    household.stop()


def hints(household, name):
    return household.call("orchestrator", "voices.hints", name)


def test_a_name_is_found_by_its_sound_only_when_it_was_spoken(household):
    assert "Leeds" in household.ask("Where does Zoey live?", aloud=True).text
    assert "Fernhollow" in household.ask("Where does Merrek work?", aloud=True).text
    assert household.ask("Where does Merrek work?").kind == "unknown"


def test_an_old_name_is_found_among_many(household):
    for number in range(70):
        household.ask(f"box {number} is in the loft")
    assert "Marek" not in hints(household, "ana")
    assert "Fernhollow" in household.ask("Where does Marrick work?", aloud=True).text


def test_private_words_reach_nobody_elses_transcript(household):
    household.ask("remind me at 5pm to ring Quillon")
    assert {"Zoë", "Marek", "Quillon"} <= set(hints(household, "ana"))
    assert hints(household, "ben") == hints(household, "guest") == hints(household, None) == ["Ana", "Ben"]
    assert "Marrick" in household.ask("Remind me at 6 p.m. to ring Marrick.", "ben", aloud=True).text


def test_shared_words_are_heard_until_they_are_unshared(household):
    household.ask("share where Marek works with Ben")
    assert "Marek" in hints(household, "ben")
    assert "Fernhollow" in household.ask("Where does Marrick work?", "ben", aloud=True).text
    household.ask("stop sharing where Marek works")
    assert hints(household, "ben") == ["Ana", "Ben"]


def test_an_erased_name_is_heard_no_more(household):
    assert household.ask("Forget everything about Marrick.", aloud=True).kind == "question"
    household.ask("Yes.", aloud=True)
    assert {"Marek", "Fernhollow"}.isdisjoint(hints(household, "ana"))
    assert "Marrick" in household.ask("Remind me at 6 pm to ring Marrick.", aloud=True).text


@pytest.mark.parametrize(("reply", "is_kept"), [("No.", True), ("Yes.", False)])
def test_a_guessed_name_is_said_back_before_it_is_forgotten(household, reply, is_kept):
    assert "Do you mean Marek?" in household.ask("Forget where Merrek works.", aloud=True).text
    household.ask(reply, aloud=True)
    assert ("Fernhollow" in household.ask("where does Marek work").text) == is_kept


def test_what_holds_the_name_as_heard_is_forgotten_in_place_of_a_guess(household):
    household.ask("remind me at 5pm to ring Merrek")
    household.ask("Forget everything about Merrek.", aloud=True)
    household.ask("Yes.", aloud=True)
    assert "Merrek" not in hints(household, "ana")
    assert "Marek" in hints(household, "ana")


def test_news_of_someone_with_a_similar_name_replaces_nothing(household):
    household.ask("Merrek works at Tesco.", aloud=True)
    assert "Tesco" not in household.ask("Where does Marek work?", aloud=True).text
    assert "Tesco" in household.ask("Where does Merrek work?", aloud=True).text
