import subprocess
import sys
from itertools import islice

import numpy as np
import pytest

from max3.config.errors import MaxError
from max3.learning import steps
from max3.learning.net import VectorAgentNet
from max3.learning.predictor import Predictor
from max3.learning.settings import Settings
from max3.learning.slots import Slot
from tests.learning.families import TOLD, UNTOLD

QUICK = Settings.for_graph(64, len(TOLD)).model_copy(update={"folds": 4, "epochs": 8})
FIRST_ONLY = QUICK.model_copy(update={"folds": 0})


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("net")
    VectorAgentNet.for_triples(QUICK).fit(TOLD).save(folder)
    return folder


@pytest.fixture
def net(saved):
    return VectorAgentNet.load(saved)


def names(prediction):
    return [candidate.name for candidate in prediction.candidates]


def test_it_guesses_facts_that_it_was_never_told_in_both_directions(net):
    assert net.evaluate(UNTOLD).mrr > 0.9
    assert names(net.predict(subject="child 0a", relation="has father"))[0] == "father 0"
    assert names(net.predict(object="father 0", relation="has father"))[0] == "child 0a"


def test_a_prediction_is_a_distribution_with_a_margin(net):
    prediction = net.predict(subject="child 0a", relation="has father", k=1000)
    shares = [candidate.probability for candidate in prediction.candidates]
    assert shares == sorted(shares, reverse=True)
    assert sum(shares) == pytest.approx(1, abs=1e-3)
    assert prediction.margin == pytest.approx(shares[0] - shares[1])
    assert net.predict(subject="child 0a", relation="has father", k=1).margin == prediction.margin


def test_told_answers_are_left_out_unless_asked_for(net):
    assert "father 9" not in names(net.predict(subject="child 9a", relation="has father", k=1000))
    assert names(net.predict(subject="child 9a", relation="has father", known=True))[0] == "father 9"


def test_a_guess_is_explained_by_told_facts_that_join_its_ends(net):
    paths, precedents = net.explain(subject="child 0a", relation="has father", object="father 0")
    assert len({tuple(frozenset(fact[::2]) for fact in path.facts) for path in paths}) == len(paths) > 1
    for path in paths:
        assert set(path.facts) <= set(TOLD)
        assert "child 0a" in path.facts[0]
        assert "father 0" in path.facts[-1]
    assert set(precedents) == {("child 0b", "has father", "father 0"), ("child 0c", "has father", "father 0")}


def test_things_in_the_same_relations_are_alike(net):
    assert {neighbour.name for neighbour in net.similar("entity", "child 9a", 2)} == {"child 9b", "child 9c"}


def test_an_observed_fact_is_learned_at_once(net):
    def place():
        return names(net.predict(subject="mother 3", relation="lives in", known=True, k=1000)).index("child 7a")

    before = place()
    net.observe(("mother 3", "lives in", "child 7a"))
    assert place() < min(before, 5)
    assert ("mother 3", "lives in", "child 7a") in net
    net.observe(("mother 3", "lives in", "child 7a"))
    assert len(net) == len(TOLD) + 1


def test_a_vocabulary_grows_without_forgetting_and_compiles_only_by_leaps(net):
    net.observe(("baby", "has mother", "mother 9"))
    compiled = steps.train_first._cache_size()
    for n in range(100):
        net.observe((f"baby {n}", "has mother", f"mother {n % 12}"))
    assert steps.train_first._cache_size() - compiled <= 1
    before = net.vectors("entity").copy()
    net.meet("entity", map(str, range(200)))
    assert np.array_equal(net.vectors("entity")[: len(before)], before)
    assert names(net.predict(subject="child 0a", relation="has father"))[0] == "father 0"


def test_consolidating_fits_a_newcomer_in_and_keeps_the_rest(net):
    net.observe(("baby", "has mother", "mother 9"))
    net.add([("baby", "sibling of", "child 9a"), ("child 9a", "sibling of", "baby")])
    net.consolidate()
    assert names(net.predict(subject="baby", relation="has father"))[0] == "father 9"
    assert net.evaluate(UNTOLD).mrr > 0.8
    assert not list(net.study())


@pytest.mark.parametrize("steps_taken", [3, 20], ids=["in layer 1", "in an understudy"])
def test_a_study_that_is_saved_midway_ends_as_if_it_never_stopped(net, tmp_path, steps_taken):
    cut = VectorAgentNet.for_triples(QUICK)
    cut.add(TOLD)
    list(islice(cut.study(), steps_taken))
    cut.save(tmp_path)
    resumed = VectorAgentNet.load(tmp_path)
    assert list(resumed.study()), "nothing was left to do"
    query = {"subject": "child 0a", "relation": "has father"}
    assert resumed.predict(**query) == net.predict(**query)


def test_another_seed_gives_another_net(net):
    other = VectorAgentNet.for_triples(FIRST_ONLY, seed=1).fit(TOLD)
    assert not np.allclose(other.vectors("entity"), net.vectors("entity"))


def test_layer_1_ends_the_same_with_or_without_layer_2(net):
    assert np.array_equal(VectorAgentNet.for_triples(FIRST_ONLY).fit(TOLD).vectors("entity"), net.vectors("entity"))


def test_a_saved_net_answers_without_jax_or_ray(saved):
    script = (
        "import sys; from max3.learning.predictor import Predictor;"
        "guess = Predictor.load(sys.argv[1]).predict(subject='child 0a', relation='has father');"
        "print(guess.candidates[0].name, {'jax', 'ray'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, saved], text=True) == "father 0 set()\n"


@pytest.mark.parametrize("facts", [TOLD[:1], [("a", "is", "a")], TOLD[:25]])
def test_the_smallest_graphs_are_learned_too(facts):
    net, (subject, relation, target) = VectorAgentNet.for_triples(QUICK).fit(facts), facts[0]
    assert names(net.predict(subject=subject, relation=relation, known=True))[0] == target
    assert target not in names(net.predict(subject=subject, relation=relation))
    assert net.evaluate(facts[:1]).mrr == 1


def test_a_trigger_predicts_an_affect_as_often_as_it_led_to_it():
    examples = [("thunder", "fear")] * 30 + [("thunder", "joy")] * 10 + [("cake", "joy")] * 40
    net = VectorAgentNet([Slot("trigger", "triggers"), Slot("affect", "affects")], "affect", QUICK).fit(examples)
    assert net.predict(trigger="thunder").candidates[0].name == "fear"
    assert net.predict(trigger="thunder").probability == pytest.approx(0.75, abs=0.15)
    assert net.explain(trigger="cake", affect="joy").precedents[0] == ("cake", "joy")


def test_new_answers_may_be_observed_during_a_study():
    net = VectorAgentNet([Slot("trigger", "triggers"), Slot("affect", "affects")], "affect", QUICK)
    net.add([("thunder", "fear"), ("cake", "joy")] * 20)
    for step, _ in enumerate(net.study()):
        if step == 20:
            net.observe(("mould", "disgust"))
    assert net.predict(trigger="mould").candidates[0].name == "disgust"


def test_a_dense_slot_and_layer_2_solve_what_layer_1_cannot(tmp_path):
    points = np.random.default_rng(0).normal(size=(1200, 2))
    examples = [("alike" if x * y > 0 else "unlike", (x, y)) for x, y in points]
    slots = [Slot("signs", "labels"), Slot("point", size=2)]
    settings = QUICK.model_copy(update={"shortlist": 2, "passes": 30, "held_share": 0.25})
    VectorAgentNet(slots, "signs", settings).fit(examples[:1000]).save(tmp_path)
    assert Predictor.load(tmp_path).evaluate(examples[1000:]).hits1 > 0.85
    alone = VectorAgentNet(slots, "signs", FIRST_ONLY).fit(examples[:1000])
    assert alone.evaluate(examples[1000:]).hits1 < 0.75
    with pytest.raises(MaxError, match="2 finite numbers"):
        alone.observe(("alike", (1.0, float("nan"))))


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda net: net.predict(subject="nobody", relation="lives in"), "never met the entity 'nobody'"),
        (lambda net: net.predict(subject="child 0a"), "needs subject, relation"),
        (lambda net: net.add([("a", "b", "c"), ("a", "b")]), "has 3 parts"),
        (lambda net: net.add([("a", "b", 3)]), "takes a name"),
        (lambda net: net.similar("people", "child 0a"), "no pool called people"),
        (lambda net: Slot("odd", "pool", 3), "either a pool or a size"),
        (lambda net: VectorAgentNet([Slot("a", "pool"), Slot("b", size=2)], "b"), "slot with a pool"),
        (lambda net: VectorAgentNet.for_triples().vectors("entity"), "not grounded yet"),
        (lambda net: Predictor.load("nowhere"), "holds no whole net.arrow"),
    ],
)
def test_misuse_is_named_and_changes_nothing(net, misuse, cause):
    with pytest.raises(MaxError, match=cause):
        misuse(net)
    assert (len(net), net.knows("entity", "a")) == (len(TOLD), False)
