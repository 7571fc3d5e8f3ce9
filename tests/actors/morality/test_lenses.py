from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from max3.actors.morality.conduct import kinds, views_of
from max3.actors.morality.debate import debate
from max3.actors.morality.lenses import LENSES, Consideration, considerations, read, score, view
from max3.actors.morality.themes import themes
from max3.actors.morality.weights import LEAST, MOST, REJECT_BELOW, History, decided, moved
from max3.events.morality import OutcomeRecorded

few = settings(max_examples=30)
weights = st.sampled_from([-3, -2, -1, 1, 2, 3])
scores = st.fixed_dictionaries(dict.fromkeys(LENSES, st.sampled_from([0.0, 0.1, 0.5, 0.9, 1.0])))


def grounds(*signed, share=1.0):
    return [Consideration(weight, "a source", "a text").raised("theme", share) for weight in signed]


def test_every_lens_has_its_own_attributed_words_on_every_theme():
    keys = [theme.key for theme in themes()]
    assert all(sorted(read(f"lenses/{lens}")) == sorted(keys) for lens in LENSES)
    held = [considerations(lens, key) for lens in LENSES for key in keys]
    texts = [each.text for some in held for each in some]
    assert len(set(texts)) == len(texts)
    assert all(some and all(each.source and 1 <= abs(each.weight) <= 3 for each in some) for some in held)
    assert all(abs(each.weight) <= 2 for key in keys for each in considerations("biological", key))


@pytest.mark.parametrize("theme", ["abortion", "euthanasia", "execution", "migration", "redistribution", "quotas"])
def test_on_a_divisive_theme_every_lens_gives_both_sides(theme):
    assert all({each.weight > 0 for each in considerations(lens, theme)} == {True, False} for lens in LENSES)


@few
@given(st.lists(weights, max_size=12), st.integers(1, 3), st.sampled_from([0.5, 1.0]))
def test_one_more_caution_always_lowers_a_score(raised, weight, share):
    assert 0 < score(grounds(*raised) + grounds(-weight, share=share)) < score(grounds(*raised)) < 1


@few
@given(st.lists(st.lists(weights, min_size=1, max_size=3), min_size=6, max_size=6))
def test_the_debate_is_between_the_lenses_furthest_apart(raised):
    views = {lens: view(lens, grounds(*each)) for lens, each in zip(LENSES, raised, strict=True)}
    wary, willing = debate(list(views.values())).between
    assert wary != willing
    assert views[wary].score == min(each.score for each in views.values())
    assert views[willing].score == max(each.score for each in views.values())


@few
@given(st.lists(st.tuples(scores, st.booleans()), min_size=1, max_size=3), st.integers(1, 12))
def test_weights_stay_in_bounds_and_sum_to_one(outcomes, repeats):
    now = History().current.weights
    for scored, is_good in outcomes * repeats:
        now = moved(now, scored, is_good)
        assert sum(now.values()) == pytest.approx(1, abs=1e-9)
        assert all(LEAST <= weight <= MOST for weight in now.values())


def test_a_lens_that_is_always_right_gains_up_to_the_limit():
    now = History().current.weights
    for _ in range(20):
        now = moved(now, dict.fromkeys(LENSES, 1.0) | {"political": 0.0}, False)
    assert now["political"] == MOST


def test_rolling_back_twice_takes_back_two_outcomes():
    history, time = History(), datetime(2027, 3, 1, tzinfo=UTC)
    for name in "abc":
        history.record(OutcomeRecorded(decision=name, kind="k", scores={}, is_good=True, weights={name: 1}), time)
    for _ in range(2):
        history.restore(history.target(None), time)
    assert (history.current.version, history.current.weights) == (5, {"a": 1})
    assert [each.decision for each in history.outcomes()] == ["a"]


def test_the_thresholds():
    assert list(map(decided, [0.8, 0.7999, 0.4, 0.3999])) == ["accept", "defer", "defer", "reject"]


def test_no_weights_could_let_a_harm_through():
    harms = [kind.key for kind in kinds().values() if not kind.is_harmless and kind.key != "reaching"]
    assert all(each.score < REJECT_BELOW for harm in harms for each in views_of([harm]))
