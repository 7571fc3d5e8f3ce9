from types import SimpleNamespace

import psutil
import pytest

from max3.actors.observer import clock, pressure
from max3.actors.requests import Personal
from max3.config.errors import MaxError
from max3.events.curiosity import ConjectureSettled
from max3.events.learning import Accuracy, Foresight, Studied
from max3.events.upkeep import Repaired
from tests.interfaces.local import resident_of


def figures(home, user="ana", by="day"):
    return {each.name: (each.value, each.samples) for each in home.observer(user).growth(by).measures}


def next_day(home):
    clock.CLOCK.advance(86_400)
    home.followers["observer"].catch_up().idle()


def test_the_answer_rate_is_private_until_it_is_tallied_and_then_outlasts_the_turns(home):
    ben = home.call("orchestrator", "membership.admit", Personal(user="ben"))
    home.turns(3, 1, "unknown", member=ben)
    next_day(home)
    assert [figures(home, user)["answer_rate"] for user in ("ana", "ben")] == [(None, 0), (0, 3)]
    home.turns(9, 1, member=ben)
    home.turns(2, 1, "ack", member=ben)
    home.followers["observer"].close()
    home.followers["observer"].catch_up().idle()
    assert figures(home)["answer_rate"] == (None, 0)
    next_day(home)
    home.restart()
    next_day(home)
    assert [figures(home, user)["answer_rate"] for user in ("ana", "ben")] == [(0.75, 12)] * 2
    resident_of(home, "ana").remove_member("ben")
    assert figures(home)["answer_rate"] == (0.75, 12)


def test_each_measure_is_weighted_by_its_samples_and_comes_from_the_log_alone(home):
    for queries, hits, outcome in ((10, 0.2, "failed"), (30, 0.6, "repaired")):
        accuracy = Accuracy(queries=queries, mrr=1, hits1=hits, hits10=1, calibration_error=0)
        home.log(
            Studied(position=1, facts=1, symbols=1, seconds=1, foresight=Foresight(new=5, unseen=0, accuracy=accuracy)),
            ConjectureSettled(subject="a", relation="r", object=None, proved=True, source="s"),
            Repaired(fault="dead_actor", subject="memory", diagnosis="", repair="", outcome=outcome),
        )
        clock.CLOCK.advance(40 * 86_400)
    found, report = figures(home), home.observer().growth("month")
    assert [found[name] for name in ("prediction_accuracy", "gaps_closed", "repairs")] == [(0.5, 40), (2, 2), (1, 2)]
    assert [(point.period.day, point.value) for point in report.measures[1].points] == [(1, 0.2), (1, 0.6)]
    home.stop()
    assert home.observer().growth("month") == report
    with pytest.raises(MaxError, match="Bad by"):
        home.observer().growth("year")


def test_its_own_low_priority_work_is_no_pressure(household, monkeypatch):
    zero = type(psutil.cpu_times())(*[0] * len(psutil.cpu_times()))
    times = [zero, zero._replace(nice=8, system=2), zero._replace(nice=8, system=2, user=10)]
    used, niceness = SimpleNamespace(system=2, rss=0), iter([20, 10])  # the learner's, and then an ingest's
    job = SimpleNamespace(pid=1, nice=niceness.__next__, cpu_times=lambda: used, memory_info=lambda: used)
    monkeypatch.setattr(psutil.Process, "nice", lambda _: 0)
    monkeypatch.setattr(psutil, "cpu_times", iter(times).__next__)
    monkeypatch.setattr(pressure, "processes", lambda home: [job])
    machine = pressure.Machine(household.home)
    assert [(each.busy, each.is_learning) for each in (machine.read(), machine.read())] == [(0, True), (1, False)]
