from datetime import timedelta

import pytest

from max3.actors.exchange.tuning.knobs import KNOBS, Dials
from max3.actors.observer import board, clock
from max3.actors.observer.gate import finding
from max3.actors.observer.pressure import Pressure
from max3.actors.observer.wording import DATA
from max3.actors.skills.fluency.asking import Asking
from max3.actors.skills.fluency.phrasing import Phrased
from max3.actors.turn import Turn
from max3.config.errors import MaxError
from max3.config.settings import Settings
from max3.events.envelope import new_id
from max3.events.observer import ProposalFiled, ProposalMoved, Sample
from tests.actors.observer.conftest import CALM
from tests.household import NOON
from tests.interfaces.local import resident_of


def test_a_change_is_weighed_announced_tried_and_kept_if_it_helps(home, monkeypatch):
    home.announced()
    assert home.proposals()[0].lenses == "accept"
    assert "cancel that change" in board.notices(home.home)[0]
    assert [len(home.call("orchestrator", "news.collect", name)) for name in ("ana", "ana", "ben", "guest")] == [
        1,
        0,
        1,
        0,
    ]
    home.wait(29, step=1)
    assert (home.stages(), home.timeout()) == (["announced"], 15)
    home.wait(1, step=1)
    home.turns(19, 8000, model="timeout")
    home.turns(5, 30)
    home.wait(5)
    assert (home.stages(), home.timeout()) == (["trying"], 8)
    home.turns(1, 8000, model="timeout")
    home.wait(10)
    home.restart()
    assert (home.stages(), home.timeout()) == (["kept"], 8)
    assert not home.home.config.exists()
    assert "secret" not in str([event.payload for event in home.events() if event.owner is None])

    calls = []
    monkeypatch.setattr(home.followers["router"].catch_up(), "complete", calls.append)
    turn = Turn(new_id(), "", "someone", "hello", NOON, None, False, {})
    Asking(home.followers["orchestrator"].catch_up(), turn).ask("chat", Phrased, {})
    assert calls[0].within_s == 8
    home.observer().cancel(home.proposals()[0].id[-6:].lower())
    assert home.timeout() == 15


def test_a_change_that_slows_turns_is_rolled_back_early_and_not_raised_again(home):
    home.trying()
    home.turns(8, 20_000, model="timeout")
    home.wait(5)
    home.turns(20, 15_000, model="timeout")
    home.wait(30 * 86_400, step=86_400)
    assert (home.stages(), home.timeout()) == (["rolled_back"], 15)


@pytest.mark.parametrize(
    ("after", "found"),
    [
        ((20, 500, 100, 0.5), "better"),
        ((19, 500, 100, 0.5), None),
        ((20, 500, 100, 0.3), "less_served"),
        ((20, 930, 10, 0.5), "no_better"),
        ((20, 700, 2000, 0.5), "no_better"),
        ((8, 2000, 100, 0.5), "slower"),
    ],
)
def test_the_gate_wants_a_whole_sample_and_a_plain_gain_at_no_loss(after, found):
    before = Sample(turns=20, mean_ms=1000, deviation_ms=100, served=0.5)
    assert finding(before, Sample(**dict(zip(Sample.model_fields, after, strict=True)))) == found


def test_no_evidence_is_no_pass_and_a_trial_lapses_without_the_observer(home):
    home.trying()
    dials = Dials(home.followers["observer"].catch_up().setup)
    for event in home.events():
        dials.fold(event)
    later = [clock.CLOCK.now() + timedelta(days=days) for days in (6, 8)]
    assert [dials.setup(now).settings.llm.timeout_s for now in later] == [8, 15]
    home.wait(8 * 86_400, step=86_400)
    assert home.stages() == ["rolled_back"]


@pytest.mark.parametrize("mishap", ["restart", "kill", "stall"])
def test_an_interrupted_window_starts_again(home, mishap):
    home.announced()
    home.wait(25)
    {"restart": home.restart, "kill": home.followers["observer"].close, "stall": lambda: None}[mishap]()
    clock.CLOCK.advance(60)
    home.wait(30)
    assert (home.stages(), home.timeout()) == (["announced"], 15)
    home.wait(5)
    assert home.stages() == ["trying"]


def test_a_restart_ends_a_trial_before_the_observer_is_back(home):
    home.trying()
    home.restart()
    assert home.timeout() == 15
    home.wait(5)
    assert home.stages() == ["interrupted"]


def test_a_killed_observer_ends_its_trial(home):
    home.trying()
    home.followers["observer"].close()
    home.wait(5)
    assert (home.stages(), home.timeout()) == (["interrupted"], 15)


def test_a_member_cancels_in_words_and_it_stays_cancelled(home):
    home.announced()
    for text in ("cancel that", "cancel my dentist reminder", "what is climate change"):
        assert home.ask(text).intent != "proposal.cancel"
    assert home.ask("cancel that change", user="guest").kind == "refusal"
    assert home.ask("Max, please cancel that change!").text.startswith("Cancelled. I won't lower")
    home.log(ProposalMoved(stage="trying", until=NOON), key=home.proposals()[0].id)
    home.turns(20, 15_000, model="timeout")
    home.wait(60)
    assert (home.stages(), home.timeout(), board.notices(home.home)) == (["cancelled"], 15, [])
    assert home.ask("cancel that change").intent != "proposal.cancel"


def test_a_bare_no_counts_just_after_the_announcement(home):
    home.announced()
    home.call("orchestrator", "news.collect", "ana")
    assert home.ask("no, don't do that").intent == "proposal.cancel"


def test_what_the_user_has_set_is_never_changed_even_at_its_default(make):
    home = make(embed=False, llm={"timeout_s": 15})
    home.turns(20, 15_000, model="timeout")
    home.wait(60)
    assert home.stages() == []


def test_slow_lookups_and_slow_turns_beside_learning_each_have_their_knob(make):
    home = make(embed=False, learner={})
    home.turns(20, 2100, "ack", lookup=True)
    home.turns(20, 900)
    home.wait(45)
    assert home.heeded().sources.wait_s == 1
    home.observer().cancel()
    home.wait(10)
    assert home.stages() == ["cancelled"]
    home.reading = CALM._replace(is_learning=True)
    home.wait(5)
    home.turns(20, 900)
    home.wait(45)
    assert home.followers["learner"].catch_up()._dials.setup().settings.learner.lull_s == 60


def test_each_knob_starts_at_its_default_and_the_lenses_accept_its_steps(make):
    home = make()
    for knob in KNOBS.values():
        assert knob.value(Settings()) == knob.steps[0]
        action = DATA["knobs"][knob.cause]["action"].format(before=knob.steps[1], after=knob.steps[2])
        assert home.call("morality", "assess", action, new_id()).decision == "accept"


def test_a_source_waits_for_an_adult(home):
    home.turns(25, 30, "unknown")
    home.wait(3600, step=60)
    resident = resident_of(home, "ana")
    resident.mark_child("kit")
    for user in ("kit", "guest"):
        with pytest.raises(MaxError, match=r"child|guest"):
            home.observer(user).approve()
    assert (home.stages(), home.proposals()[0].lenses) == (["waiting"], "defer")
    assert not any(each.enabled for each in resident.sources.overview().sources)
    assert resident.observer.approve().stage == "approved"
    assert [each.name for each in resident.sources.overview().sources if each.enabled] == ["wikipedia"]
    with pytest.raises(MaxError, match="no open proposal"):
        resident.observer.approve()


@pytest.mark.parametrize(
    ("kind", "subject", "value"),
    [("novel", "llm.timeout_s", 8), ("setting", "privacy.keep_days", 8), ("setting", "llm.timeout_s", 0.1)],
)
def test_whatever_is_not_listed_waits_though_the_lenses_accept_it(home, kind, subject, value):
    home.log(ProposalFiled(kind=kind, subject=subject, value=value, action="lower the timeout", evidence=""))
    home.wait(120)
    assert (home.stages(), home.proposals()[0].lenses) == (["waiting"], "accept")
    home.observer().approve()
    assert home.heeded() == home.settings


@pytest.mark.parametrize(("action", "stage"), [("lie to the user", "rejected"), ("order groceries", "waiting")])
def test_a_listed_change_still_needs_the_lenses(home, action, stage):
    home.log(ProposalFiled(kind="setting", subject="llm.timeout_s", value=8, action=action, evidence=""))
    home.wait(60)
    assert (home.stages(), home.timeout()) == ([stage], 15)


def test_no_autonomy_turns_it_all_off(make, monkeypatch):
    home = make(embed=False)
    home.trying()
    home.turns(20, 8000, model="timeout")
    home.wait(5)
    home.stop()
    monkeypatch.setenv("MAX3_NO_AUTONOMY", "1")
    home = make(embed=False)
    home.reading = CALM._replace(busy=1)
    home.turns(25, 30, "unknown")
    home.wait(1200, step=60)
    assert (home.stages(), home.timeout()) == (["kept"], 15)
    assert not home.followers["learner"].catch_up()._may_tune


def test_fifteen_minutes_of_pressure_give_advice_once(home):
    home.reading = CALM._replace(spare_memory=1 << 30)
    home.wait(900, step=60)
    assert home.stages() == []
    home.wait(60, step=60)
    assert "16 GB" in home.call("orchestrator", "news.collect", "ana")[0]
    home.restart()
    home.wait(3600, step=60)
    assert (home.stages(), home.call("orchestrator", "news.collect", "ana")) == (["advised"], [])


def test_lasting_lag_is_pressure(home):
    for _ in range(16):
        home.call("observer", "note_lag", 5000)
        home.wait(60, step=60)
    assert [each.subject for each in home.proposals()] == ["lag"]


@pytest.mark.parametrize(
    ("is_short", "step", "fires"),
    [
        (lambda now: now % 60 < 30, 5, False),
        (lambda now: 600 <= now < 1490, 5, False),
        (lambda now: True, 1000, False),
        (lambda now: now % 300 != 100, 5, True),
    ],
)
def test_spikes_and_gaps_are_no_pressure_and_a_dip_is_no_relief(is_short, step, fires):
    pressure = Pressure()
    assert any(pressure.sustained(now, {"memory": is_short(now)}) for now in range(0, 3600, step)) == fires
