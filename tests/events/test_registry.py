import math
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from types import UnionType
from typing import Union, get_args, get_origin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from max3.config.home import Home
from max3.events.envelope import Draft, new_id
from max3.events.memory import StatementKept
from max3.events.registry import REGISTRY, Payload, Record, decoder, encode, event
from tests.storage.log.logs import NOON, opened, read


def bounded(constraints):
    """A float within a field's own bounds, or else between 0 and 1."""
    bounds = {key: getattr(each, key) for each in constraints for key in ("ge", "gt", "le", "lt") if hasattr(each, key)}
    low, high = bounds.get("ge", bounds.get("gt", 0)), bounds.get("le", bounds.get("lt", 1))
    return st.floats(low, high, exclude_min="gt" in bounds, exclude_max="lt" in bounds)


def values(kind):
    """Anything that fits a field's annotation, with defaults overridden too."""
    arguments = get_args(kind)
    if get_origin(kind) is tuple and arguments[-1] is ...:
        return st.lists(values(arguments[0]), max_size=2).map(tuple)
    if get_origin(kind) in (Union, UnionType):
        return st.one_of(*map(values, arguments))
    if not arguments and issubclass(kind, Record):
        fields = {
            name: bounded(field.metadata) if field.metadata and field.annotation is float else values(field.annotation)
            for name, field in kind.model_fields.items()
        }
        return st.fixed_dictionaries(fields).map(kind.model_validate)
    plain = {
        datetime: st.datetimes(timezones=st.just(UTC)),
        float: st.floats(0, 1),
        str: st.text(st.characters(codec="utf-8")),
    }
    return plain[kind] if kind in plain else st.from_type(kind)


@pytest.mark.parametrize("name", sorted(REGISTRY))
@settings(max_examples=8)
@given(data=st.data())
def test_every_registered_type_round_trips_through_the_log(name, data):
    payload = data.draw(values(REGISTRY[name]))
    with tempfile.TemporaryDirectory() as folder, opened(home := Home(Path(folder))) as writer:
        writer.append([Draft(payload, new_id(), owner="member-1" if payload.personal else None)])
        [stored] = read(home)
    assert stored.payload == payload
    assert isinstance(stored.payload.story(), str)


def test_a_float_that_json_cannot_hold_still_reads_back():
    stored = encode(StatementKept(text="", at=NOON, confidence=math.nan))
    assert math.isnan(decoder(StatementKept.type, StatementKept.version)(stored).confidence)


@pytest.mark.parametrize("name", ["memory.statement.kept", "two.parts", "one.part.too.many"])
def test_a_name_must_be_new_and_have_three_parts(name):
    before = dict(REGISTRY)
    with pytest.raises(TypeError, match=r"domain\.action\.outcome"):
        event(name)(type("Stray", (Payload,), {}))
    assert before == REGISTRY


def test_payloads_are_frozen_and_take_no_unknown_field():
    with pytest.raises(ValidationError, match="frozen"):
        StatementKept(text="", at=NOON).text = "changed"
    with pytest.raises(ValidationError, match="extra"):
        StatementKept(text="", at=NOON, mood="calm")
