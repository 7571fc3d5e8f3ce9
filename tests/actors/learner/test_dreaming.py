"""Dreams are far-fetched links that the net finds plausible, and never more than hypotheses."""

import numpy as np
import pytest

from max3.actors.exchange.net.learned import Learned
from max3.actors.exchange.net.serving import served
from max3.actors.learner import manager as learner
from max3.actors.learner.pace import Desk, StoppedError, at_work
from max3.actors.reflection import dreaming
from max3.actors.reflection import manager as reflection
from max3.actors.reflection.regions import Regions
from max3.actors.reflection.sifting import Sieve
from max3.events.cognition import HypothesisHeld
from max3.events.reflection import Dreamt
from tests.actors.learner import world
from tests.interfaces.local import resident_of


@pytest.fixture(autouse=True)
def _short_and_seeded(monkeypatch):
    monkeypatch.setattr(dreaming, "ASKED", 64)
    monkeypatch.setattr(reflection.secrets, "randbelow", lambda _: 0)
    monkeypatch.setattr(reflection, "DREAMING_QUIET_S", 0)


def idle(household):
    household.home.last_turn.unlink(missing_ok=True)
    household.call("reflection", "idle")
    return household.payloads(Dreamt)


def test_it_dreams_once_in_a_lull_and_the_dream_is_never_an_answer(copy_of):
    household = copy_of()
    client, digest = resident_of(household).reflection, household.digest()
    client.pause()
    assert idle(household) == []
    client.resume()
    (dreamt,), held = idle(household), household.payloads(HypothesisHeld)
    household.restart()
    assert (idle(household), household.digest()) == ([dreamt], digest)
    assert held == dreaming.dream(served(household.home).folder, dreamt.seed, ())[1] != []
    assert all(each.confidence < 0.5 and each.reason for each in held)
    told = household.ask("What did you dream last night?", "guest")
    assert f"What if {held[0].claim}?" in told.text
    assert not household.ask(f"Is it true that {held[0].claim}?", "guest").text.startswith("Yes")
    assert {each.claim for each in client.dream().dreams}.isdisjoint(each.claim for each in held)


def test_the_known_the_ruled_out_and_the_ill_fitting_are_sifted_out(schooled):
    learned = Learned(served(schooled.home).folder)

    def passes(subject, relation, target, spent=()):
        link = learned.find(subject), relation, learned.find(target)
        return Sieve(learned, [link] if spent else ()).passes(link)

    assert passes("Ada Avason", "speaks", "Brigish")
    assert not passes("Ada Avason", "speaks", "Brigish", spent=True)
    assert not passes("Cy Avason", "speaks", "Avalish")
    assert not passes("Cy Avason", "lives in", "North Briton")
    assert not passes("Ada Avason", "speaks", "Brico Bells")
    assert "Quokka" not in learned.names.values()  # which only Ana's own file has


def test_things_are_distant_only_across_clusters():
    chance = np.random.default_rng(0)
    regions = Regions(np.repeat(np.eye(4), 10, axis=0) + chance.normal(0, 0.01, (40, 4)), chance)
    assert not any(regions.are_distant(0, other) for other in range(10))
    assert any(regions.are_distant(0, other) for other in range(10, 40))


def test_without_a_net_that_is_up_to_date_it_says_so(copy_of, tmp_path):
    household = copy_of()
    household.ingest(world.written(tmp_path / "more.tsv", world.later_facts()))
    assert "max3 learn train" in resident_of(household).reflection.dream().detail
    assert idle(household) == []


def test_a_rest_stops_learning_unless_someone_waits_for_it(copy_of, tmp_path, monkeypatch):
    household, lessons = copy_of(background=True), []
    desk, client = Desk(household.home), resident_of(household).reflection
    monkeypatch.setattr(learner.timetable, "SMALL_QUIET_S", 0)
    monkeypatch.setattr(learner.Learner, "_study", lambda _, lesson: lessons.append(lesson))
    household.ingest(world.written(tmp_path / "more.tsv", world.later_facts()))
    client.pause()
    household.call("learner", "tick")
    assert (lessons, "resting" in world.status(household).detail) == ([], True)
    household.home.last_turn.unlink(missing_ok=True)
    (desk.folder / "awaited").unlink(missing_ok=True)
    desk.appoint("job")
    with pytest.raises(StoppedError), at_work(household.home, "job"):
        pass
    monkeypatch.setattr(Desk, "is_awaited", lambda _: True)
    with at_work(household.home, "job"):
        client.resume()
    household.call("learner", "tick")
    assert lessons
