import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from max3.learning.links import FAN, Links, both_ways
from max3.learning.paths import Surroundings


def found(triples, nodes, targets, budget=10**6):
    walks = Surroundings(Links(np.array(triples), nodes, 2), 0, budget).paths_to(np.array(targets))
    steps = zip(walks.relations.tolist(), walks.nodes.tolist(), walks.length, strict=True)
    return sorted(tuple(zip(relations[:n], stops[:n], strict=True)) for relations, stops, n in steps)


@settings(max_examples=60)
@given(st.sets(st.tuples(st.integers(0, 5), st.integers(0, 1), st.integers(0, 5)).filter(lambda row: row[0] != row[2])))
def test_every_path_that_repeats_no_node_is_found_once(triples):
    edges, walks, expected = both_ways(np.array([(0, 0, 1), *triples - {(0, 0, 1)}])).tolist(), [((None, 0),)], []
    for _ in range(3):
        walks = [(*w, (r, o)) for w in walks for s, r, o in edges if s == w[-1][1] and o not in [n for _, n in w]]
        expected += [walk[1:] for walk in walks]
    assert found(list({(0, 0, 1), *triples}), 6, range(6)) == sorted(expected)


@pytest.mark.parametrize("budget", [50, 10**6])
def test_a_path_through_a_hub_is_found_from_its_far_end(budget):
    hub = 40 * FAN
    assert found([(n, 0, hub) for n in range(hub)], hub + 1, [hub - 1], budget) == [((0, hub), (1, hub - 1))]
