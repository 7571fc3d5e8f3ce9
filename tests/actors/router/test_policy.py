"""What may go to a model elsewhere."""

from max3.actors.router.calls import Call, has_model
from max3.actors.router.policy import Quoted, may_receive
from max3.actors.router.routes import Route
from max3.events.envelope import new_id
from max3.events.household import GUEST, MemberJoined, MemberMarked
from max3.storage.log.reader import LogReader
from tests.actors.router.routed import ANA, BEN, cloud_at
from tests.interfaces.local import resident_of


def test_a_guests_call_is_logged_as_nobodys(routed, server):
    household, turn = routed(url=server.url), new_id()
    assert household.complete(owner=GUEST, correlation_id=turn)
    (audit,) = household.audits()
    assert (audit.owner, audit.payload.prompt_characters) == (None, None)
    assert audit.correlation_id != turn


def test_a_replayed_home_makes_no_calls(routed, server):
    household = routed(url=server.url)
    household.log(MemberJoined(name="ana"), ANA)
    household.home.parent_link.write_text(str(household.home.keys))
    assert not has_model(household.home, household.settings)
    assert (household.complete(), server.requests) == (None, [])


def test_the_cloud_gets_only_what_is_nobodys_or_was_asked_for(routed, dead, other):
    household = routed(url=dead, cloud=cloud_at(other))
    hers, his = household.log(MemberJoined(name="ana"), ANA), household.log(MemberJoined(name="ben"), BEN)
    for fields in [
        {},
        {"is_judge": True},
        {"asked_for_cloud": True, "is_child": True},
        {"asked_for_cloud": True, "owner": GUEST},
        {"asked_for_cloud": True, "is_background": True},
        {"asked_for_cloud": True, "rests_on": (hers, his)},
        {"owner": None, "rests_on": (hers,)},
    ]:
        assert household.complete(**fields) is None
    assert not other.requests
    assert household.complete(owner=None).tier == "cloud"
    assert household.complete(asked_for_cloud=True, rests_on=(hers,)).tier == "cloud"
    assert household.complete() is None  # nor from the cache


def test_the_cloud_is_off_until_enabled(routed, server, other):
    household = routed(url=server.url, cloud=cloud_at(other, enabled=False))
    assert household.complete(asked_for_cloud=True).tier == "local"
    assert not other.requests


def test_nothing_is_sent_to_the_cloud_without_its_key(routed, other):
    household = routed(cloud=cloud_at(other, key_variable="A_KEY_THAT_IS_NOT_SET"))
    assert (household.complete(asked_for_cloud=True), other.requests) == (None, [])
    assert resident_of(household).llm.status().cloud_problem


def test_the_households_other_machine_gets_nothing_of_a_child_or_a_guest(routed):
    household, route = routed(), Route("local", "http://study.invalid/v1", "any")
    his = household.log(MemberJoined(name="ben"), BEN)

    def may(**fields):
        call = Call(**{"use": "", "messages": (), "shape": {}, "most_tokens": 1, "correlation_id": "", **fields})
        return may_receive(route, call, Quoted(call, LogReader(household.home)))

    assert may(owner=ANA, rests_on=(his,))
    household.log(MemberMarked(child=True), BEN)
    assert not any([may(owner=ANA, rests_on=(his,)), may(owner=BEN, is_child=True), may(owner=GUEST)])
