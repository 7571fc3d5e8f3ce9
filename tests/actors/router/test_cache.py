"""What the router remembers of a reply, and for whom."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from max3.actors.router import cache
from max3.events.household import GUEST, MemberJoined
from max3.events.privacy import Erased, Unshared
from tests.actors.router.routed import ANA, BEN, RED, hold


def test_the_cache_is_bounded_and_each_members_own(routed, server, monkeypatch):
    monkeypatch.setattr(cache, "MOST_REPLIES", 2)
    household = routed(url=server.url)
    household.complete().data["colour"] = "spoilt"
    assert household.complete().data == RED
    for fields in [{"owner": BEN}, {"owner": GUEST}, {"owner": GUEST}, {"text": "more"}, {}]:
        household.complete(**fields)
    assert [each.payload.cached for each in household.audits()] == [False, True] + [False] * 5
    assert len(server.requests) == 6


@pytest.mark.parametrize("kind", [Erased, Unshared])
def test_an_erasure_empties_the_cache(routed, server, kind):
    household = routed(url=server.url)
    household.complete()
    household.log(kind(ids=(household.log(MemberJoined(name="ben"), BEN),)), BEN)
    household.complete()
    assert len(server.requests) == 2


@pytest.mark.parametrize("is_quoted", [True, False])
def test_a_call_in_flight_is_not_cached_after_an_erasure_and_is_lost_if_it_quoted_it(routed, server, stack, is_quoted):
    household, (came, go) = routed(url=server.url), hold(server, stack)
    gone = household.log(MemberJoined(name="ana"), ANA)
    pending = ThreadPoolExecutor().submit(household.complete, rests_on=(gone,) * is_quoted)
    assert came.wait(120)
    household.log(Erased(ids=(gone,)), ANA)
    go.set()
    assert (pending.result() is None, household.audits()[0].owner is None) == (is_quoted, is_quoted)
    household.complete()
    assert len(server.requests) == 2
