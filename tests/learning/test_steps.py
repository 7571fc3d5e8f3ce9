import jax
import jax.numpy as jnp
import numpy as np

from max3.learning import gating, rescoring, steps
from max3.learning.evidence import ROLE_SIGNS, Evidence
from max3.learning.slots import TRIPLES

RANDOM = np.random.default_rng(0)
TABLES = {"entity": RANDOM.normal(size=(50, 8)).astype("f"), "relation": RANDOM.normal(size=(20, 8)).astype("f")}
BATCH = steps.Batch([np.array([1, 1]), np.array([0, 2])], np.array([2, 3]), np.array([3, 4, 4]), np.zeros(3, "f"))


def test_goodness_is_excitatory_activity_less_inhibitory():
    q, o = TABLES["entity"][:2]
    assert np.isclose(gating.goodness(q, o), (((q + o) ** 2).sum() - ((q - o) ** 2).sum()) / 4, atol=1e-5)


def test_no_gradient_crosses_from_layer_2_into_layer_1():
    """Layer 2 is fed straight from layer 1 here, so that a gradient has a way through if nothing stops it."""

    def lesson(tables):
        goodness = gating.goodness(gating.query(tables, TRIPLES.inputs, BATCH.inputs), tables["entity"][:4])
        signs, context = jnp.ones((2, 4, 1), int), jnp.ones((2, 1 + ROLE_SIGNS), int)
        seen = Evidence(signs[..., 0], goodness[..., None], signs, signs * 1.0, context, goodness[:, 0])
        return steps.Lesson(seen, jnp.eye(2, 4, dtype=bool), jnp.zeros(2))

    def trained(tables, weights):
        return steps.second_loss(weights, lesson(tables))

    def unstopped(tables, weights):
        return steps.contrast(*rescoring.goodness(weights, lesson(tables).evidence), lesson(tables))

    weights = jax.tree.map(jnp.asarray, rescoring.looked_up(rescoring.initial(1, 4, RANDOM), lesson(TABLES).evidence))
    lower, upper = jax.jit(jax.grad(trained, (0, 1)))(TABLES, weights)
    assert not any(gradient.any() for gradient in lower.values())
    assert upper.units.any()
    assert all(gradient.any() for gradient in jax.jit(jax.grad(unstopped))(TABLES, weights).values())


def test_a_sparse_step_equals_a_dense_one_and_touches_no_other_row():
    first = steps.First(*(jax.tree.map(make, TABLES) for make in (jnp.array, jnp.ones_like)))
    after = steps.train_first(first, jax.tree.map(lambda part: part[None], BATCH), TRIPLES, 0.1, 0.01).tables
    gradients = jax.jit(jax.grad(steps.first_loss), static_argnums=2)(TABLES, BATCH, TRIPLES, 0.01)
    for name, slope in gradients.items():
        assert np.allclose(after[name], TABLES[name] - 0.1 * slope / np.sqrt(1 + slope**2), atol=1e-5)
    assert np.flatnonzero((after["entity"] != TABLES["entity"]).any(axis=1)).tolist() == [1, 2, 3, 4]
