import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from max3.storage.digest import digest_of

CELLS = st.none() | st.text("a\x00\x1f\xff", max_size=2)


def table(*rows):
    return pa.table([pa.array([row[n] for row in rows], pa.string()) for n in range(2)], names=["a", "b"])


@given(st.lists(st.tuples(CELLS, CELLS), max_size=6), st.data())
def test_order_and_chunking_make_no_difference(rows, data):
    shuffled = data.draw(st.permutations(rows))
    assert digest_of(pa.concat_tables([table(), table(*shuffled[:2]), table(*shuffled[2:])])) == digest_of(table(*rows))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ([("a", "b")], [("a", "c")]),
        ([("a", "b")], [("b", "a")]),
        ([("ab", "")], [("a", "b")]),
        ([("a\x1f", "b")], [("a", "\x1fb")]),
        ([("a", None)], [("a", "")]),
        ([("a", "b")], [("a", "b"), ("a", "b")]),
        ([("a", "b"), ("c", "d")], [("a", "d"), ("c", "b")]),
    ],
)
def test_other_content_gives_another_digest(one, other):
    assert digest_of(table(*one)) != digest_of(table(*other))


def test_it_matters_which_table_holds_a_row():
    assert digest_of(table(("a", "b")), table()) != digest_of(table(), table(("a", "b")))


def test_numbers_count_to_their_last_digit():
    assert digest_of(pa.table({"n": [0.3]})) != digest_of(pa.table({"n": [0.1 + 0.2]}))
