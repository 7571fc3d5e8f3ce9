from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from max3.actors.requests import Ask
from max3.config.errors import MaxError
from max3.events.envelope import new_id
from max3.language.frames import VOCABULARY


def parse(**fields):
    return Ask.parse({"say": "hello", "user": "ana", "correlation_id": new_id(), **fields})


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"say": " \n"}, "empty"),
        ({"say": "x" * 10_001}, "limit is 10,000"),
        ({"say": "\udcff"}, "(?i)unicode"),
        ({"say": 7}, "Bad say"),
        ({"user": ""}, "member's name"),
        ({"at": "next week"}, "Bad at"),
        ({"at": "0001-01-01T00:00"}, "out of range"),
    ],
)
def test_bad_requests_name_their_cause(fields, cause):
    with pytest.raises(MaxError, match=cause):
        parse(**fields)


def test_a_time_without_a_zone_is_the_clients_local_time():
    assert parse(at="2027-07-01T09:00", zone="Europe/Berlin").at == datetime(2027, 7, 1, 7, tzinfo=UTC)


WORDS = [*sorted(VOCABULARY), "france", "paris", "georgia", "euro", "dog", "nile", "or", "than", "mean", "it", "there"]


@settings(max_examples=400, suppress_health_check=list(HealthCheck))
@given(
    st.one_of(
        st.text(min_size=1).filter(str.strip), st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join)
    )
)
def test_any_text_gets_a_reply_and_every_answer_has_a_source(starter, text):
    answer = starter.ask(text, "babbler")
    assert answer.text
    assert answer.kind != "answer" or answer.sources
