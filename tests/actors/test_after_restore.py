"""A restore goes back in time, but brings back nothing that was withdrawn."""

from max3.actors.requests import Remove
from max3.events.envelope import new_id
from max3.storage.backup import backup
from max3.storage.restore import restore


def go_back(household, folder):
    household.stop()
    restore(household.home, folder)
    household.start()


def children(household):
    return [member.name for member in household.call("orchestrator", "roster.members") if member.child]


def test_a_child_who_joined_since_is_still_marked(household, tmp_path):
    household.ask("hello")
    backup(household.home, tmp_path / "copy")
    household.mark_as_child("pip")
    go_back(household, tmp_path / "copy")
    assert children(household) == ["pip"]


def test_a_child_who_asks_to_be_forgotten_is_still_marked(household):
    household.mark_as_child("pip")
    for text in ("my hamster is called Fudge", "forget me", "yes"):
        household.ask(text, "pip")
    assert children(household) == ["pip"]
    assert "Fudge" not in str(household.events())


def test_a_withdrawn_message_stays_withdrawn(household, tmp_path):
    household.ask("hello", "ben")
    household.ask("tell Ben I am leaving")
    backup(household.home, tmp_path / "copy")
    household.ask("cancel my message to Ben")
    go_back(household, tmp_path / "copy")
    assert "leaving" not in household.ask("any messages", "ben").text


def test_what_a_forgotten_fact_replaced_stays_past_and_what_a_lost_one_replaced_does_not(household, tmp_path):
    for text in ("I live in Leeds", "I drive a Polo"):
        household.ask(text)
    backup(household.home, tmp_path / "copy")
    for text in ("I drive a Golf", "I live in Bristol", "forget my new address"):
        household.ask(text)
    go_back(household, tmp_path / "copy")
    assert household.ask("where do I live").kind == "unknown"
    assert household.ask("what do I drive").text == "You drive a Polo."


def test_an_undo_stays_whole(household, tmp_path):
    for text in ("I live in Leeds", "I live in Bristol"):
        household.ask(text)
    backup(household.home, tmp_path / "copy")
    household.ask("undo that")
    go_back(household, tmp_path / "copy")
    assert household.ask("where do I live").text == "You live in Leeds."


def test_a_removed_member_is_gone_from_a_later_backup_too(household, tmp_path):
    household.ask("hello", "ben")
    backup(household.home, tmp_path / "early")
    household.ask("my pin is 7391", "ben")
    backup(household.home, tmp_path / "late")
    go_back(household, tmp_path / "early")
    household.call("orchestrator", "membership.remove", Remove(user="ben", correlation_id=new_id()))
    go_back(household, tmp_path / "late")
    assert "7391" not in str([event.payload for event in household.events()])
