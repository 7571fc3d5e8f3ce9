"""Two kinds of animal, of which a few lack a fact that all their kind have."""

import pytest

from max3.learning.conjectures import close_calls, conjectures
from max3.learning.net import VectorAgentNet
from max3.learning.settings import Settings

KINDS = {
    "bird": {"covered in": "feathers", "moves by": "flying", "lives in": "trees", "eats": "seeds", "lays": "eggs"},
    "fish": {"covered in": "scales", "moves by": "swimming", "lives in": "water", "eats": "plankton"},
}
WITHHELD = {("bird 0", "lays"), ("fish 0", "moves by")}


@pytest.fixture(scope="module")
def net():
    rows = [
        (f"{kind} {n}", relation, value)
        for kind, facts in KINDS.items()
        for n in range(12)
        for relation, value in facts.items()
        if (f"{kind} {n}", relation) not in WITHHELD
    ]
    rows += [(f"bird {n}", "sings at", ("dawn", "dusk")[n % 2]) for n in range(2, 12)]
    rows += [(f"fish {n}", "is called", f"name {n}") for n in range(1, 12)]
    return VectorAgentNet.for_triples(Settings(width=16, epochs=100, folds=0, penalty=0.05)).fit(rows)


def test_what_is_true_of_its_like_is_conjectured_of_a_thing(net):
    ideas = {idea[1:3]: idea for idea in conjectures(net, 0, 20)}
    assert (ideas["bird 0", "lays"].kind, ideas["bird 0", "lays"].object) == ("analogy", "eggs")
    assert ideas["fish 0", "moves by"].object == "swimming"
    assert all(name.startswith("fish") for name in ideas["fish 0", "moves by"].like)


def test_a_relation_is_transferred_where_no_value_suggests_itself(net):
    (idea,) = (idea for idea in conjectures(net, 0, 20) if idea.relation == "is called")
    assert idea[:4] == ("transfer", "fish 0", "is called", None)
    assert 0.5 < idea.probability < 1


def test_nothing_is_conjectured_that_is_known_or_that_its_like_lack(net):
    expected = WITHHELD | {("fish 0", "is called"), ("bird 0", "sings at"), ("bird 1", "sings at")}
    assert {idea[1:3] for idea in conjectures(net, 0, 20)} == expected


def test_a_seed_decides_them_and_a_count_bounds_them(net):
    assert conjectures(net, 1, 6) == conjectures(net, 1, 6)
    assert all(len(conjectures(net, seed, 1)) <= 1 for seed in range(5))


def test_close_calls_are_the_questions_on_which_it_is_torn(net):
    calls = close_calls(net, 0, 20)
    asked = {
        (subject, relation): {best.name for best in prediction.candidates} for subject, relation, prediction in calls
    }
    assert WITHHELD.isdisjoint(asked)
    assert {"dawn", "dusk"} in asked.values()
