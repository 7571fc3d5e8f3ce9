import pytest

from max3.actors.learner import manager, timetable
from max3.actors.learner.history import Adoption, changes_for
from max3.config.errors import MaxError
from max3.events.envelope import new_id
from max3.events.learning import Change, SettingAdopted, SettingTried, Studied
from max3.learning import tuning
from tests.actors.learner.world import status, train
from tests.interfaces.place import eventually


def tune(household):
    key = new_id()
    return eventually(lambda: household.call("learner", "tune", key).trial)


@pytest.fixture
def verdict(monkeypatch):
    """Decides each trial without training. Whether a real one is fair is tested with the library."""

    def decide(wins):
        found = tuning.Trial(before=0.5, after=0.6, noise=0.01 if wins else 0.2, wins=wins)
        monkeypatch.setattr(tuning, "trial", lambda *args, **options: found)

    return decide


def test_a_winner_is_adopted_and_trained_aside_and_a_rollback_undoes_it_for_good(copy_of, verdict, monkeypatch):
    home = copy_of()
    before = status(home).settings
    with pytest.raises(MaxError, match="nothing to undo"):
        home.call("learner", "rollback", new_id())
    verdict(wins=True)
    change = tune(home).change
    assert (status(home).behind, status(home).settings) == (True, before)
    assert home.ask("Guess the nationality of Ada Avason", "guest").kind == "answer"
    assert train(home).settings == before | {change.setting: change.after} != before
    assert home.payloads(Studied)[-1].foresight is None

    key = new_id()
    assert home.call("learner", "rollback", key) == home.call("learner", "rollback", key) == change
    home.restart()
    assert train(home).settings == before
    assert [each.action for each in status(home).changes] == ["adopted", "rolled back"]

    verdict(wins=False)
    monkeypatch.setattr(timetable, "WORTH_RETRYING", 0)  # as if the graph had grown
    assert change not in {tune(home).change for _ in range(25)}


def test_a_loser_is_logged_and_neither_adopted_nor_tried_again(copy_of, verdict):
    home = copy_of()
    verdict(wins=False)
    with pytest.raises(MaxError, match="Every neighbouring setting"):
        eventually(lambda: not tune(home))
    tried = [trial.change for trial in home.payloads(SettingTried)]
    assert len(set(tried)) == len(tried) > 1
    assert home.payloads(SettingAdopted) == []
    assert status(home).state == "up to date"


@pytest.mark.parametrize("is_wanted", [True, False])
def test_it_tunes_by_itself_now_and_then(copy_of, verdict, monkeypatch, is_wanted):
    monkeypatch.setattr(manager, "LONG_QUIET_S", 0)
    verdict(wins=False)
    home = copy_of(background=True, tune=is_wanted)
    for _ in range(3):
        home.followers["learner"].step()
        eventually(lambda: status(home).state == "up to date")
    assert len(status(home).trials) == is_wanted


def test_an_adoption_lapses_when_the_graph_outgrows_it():
    adoptions = [Adoption("id", Change(setting="epochs", before=10, after=20), facts=300)]
    assert (changes_for(adoptions, 1000), changes_for(adoptions, 300_000)) == ({"epochs": 20}, {})
