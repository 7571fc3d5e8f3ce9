"""The graph explorer, through the real client."""

from datetime import UTC, datetime

import pytest

from max3.config.errors import MaxError
from tests.interfaces.local import opened, resident_of

ATLAS = [
    "Freedonia\tcapital\tGrouchopolis\t0.9",
    "Freedonia\tfounder\tRufus Firefly",
    "Freedonia\tfounded in year\t1933",
    "Freedonia\tat war because of\tan insult",
    "Freedonia\tborders\tSylvania",
    "Sylvania\tborders\tFreedonia",
    *(f"Hamlet {n}\tlocated in\tFreedonia" for n in range(20)),
]
GOSSIP = ["Freedonia\tcapital\tChicotown\t0.6", "Freedonia\tfounder\tGloria Teasdale", "Freedonia\tborders\tSylvania"]


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exploring")
    with opened(folder / "home", embed=False) as made:
        for name, rows in {"atlas": ATLAS, "gossip": GOSSIP}.items():
            (folder / name).write_text("\n".join(rows))
            made.ingest(folder / name, format="triples")
        yield made


def explorer(house, user):
    return resident_of(house, user).explorer


def about(house, name, user="ana", **options):
    walker = explorer(house, user)
    return walker.visit(walker.find(name)[0].id, **options)


def links(around):
    return {(branch.relation, link.other.name): link for branch in around.branches for link in branch.links}


@pytest.mark.parametrize("text", ["Freedonia", "FREED", "fredonia"])
def test_a_thing_is_found_by_its_name_its_start_or_a_slip(house, text):
    assert [node.name for node in explorer(house, "ana").find(text)] == ["Freedonia"]


def test_it_begins_with_the_busiest_thing(house):
    assert explorer(house, "nobody").beginnings()[0].name == "Freedonia"


def test_facts_are_sorted_by_the_question_that_they_answer(house):
    facets = {branch.relation: branch.facet for branch in about(house, "Freedonia").branches}
    wanted = {"founder": "who", "founded in year": "when", "located in": "where", "at war because of": "why"}
    assert wanted.items() <= facets.items()


def test_a_hub_is_capped_and_a_mutual_fact_is_told_once(house):
    branches = about(house, "Freedonia", most=4).branches
    assert [(len(each.links), each.total) for each in branches if each.is_inward] == [(4, 20)]
    (only,) = about(house, "Freedonia", most=50, relation="located in").branches
    assert len(only.links) == 20


def test_each_source_is_named_and_conflicts_show_from_both_ends(house):
    found, events = links(about(house, "Freedonia")), {event.id: event.payload for event in house.events()}
    agreed = found["borders", "Sylvania"]
    assert (agreed.confidence, [each.confidence for each in agreed.witnesses]) == (0.99, [0.9, 0.9])
    assert [events[each.event_id].source for each in agreed.witnesses] == ["atlas", "gossip"]
    assert [found["capital", name].standing for name in ("Grouchopolis", "Chicotown")] == ["prevails", "overruled"]
    assert found["founder", "Rufus Firefly"].standing == "disputed"
    assert links(about(house, "Chicotown"))["capital", "Freedonia"].standing == "overruled"


def test_as_of_weighs_only_what_was_known_then(house):
    first, second = about(house, "Freedonia").moments[:2]
    assert (first.cause, second.cause) == ("Read atlas", "Read gossip")
    then = links(about(house, "Freedonia", as_of=first.time))
    assert ("capital", "Chicotown") not in then
    assert (then["capital", "Grouchopolis"].standing, then["borders", "Sylvania"].confidence) == ("holds", 0.9)
    assert not about(house, "Freedonia", as_of=datetime(2000, 1, 1, tzinfo=UTC)).branches


def test_a_members_facts_join_the_world_and_have_a_history(house):
    house.ask("I live in Sylvania", user="cy")
    house.ask("I live in Chicotown", user="cy")
    oneself = about(house, "cy", "cy")
    assert {name: link.standing for (_, name), link in links(oneself).items()} == {
        "Sylvania": "past",
        "Chicotown": "holds",
    }
    then = links(about(house, "cy", "cy", as_of=oneself.moments[0].time))
    assert {key: link.standing for key, link in then.items()} == {("lives in", "Sylvania"): "holds"}
    there = explorer(house, "cy").visit(then["lives in", "Sylvania"].other.id)
    assert {("lives in", "Cy"), ("borders", "Freedonia")} <= links(there).keys()
    assert "Cy" not in about(house, "Sylvania", "ana").model_dump_json()


def test_a_person_is_not_taken_for_a_place(house):
    house.ask("My sister is called Grouchopolis", user="di")
    assert [node.scope for node in explorer(house, "di").find("Grouchopolis")] == ["own", "world"]


@pytest.mark.parametrize(
    ("owner", "undoing"), [("ed", "stop sharing my locker code"), ("flo", "forget my locker code")]
)
def test_what_is_taken_back_is_gone_from_every_moment(house, owner, undoing):
    house.ask("hello", user="gus")
    house.ask("My locker code is zanzibar", user=owner)
    reader, hidden = explorer(house, "gus"), about(house, "zanzibar", owner).node.id
    with pytest.raises(MaxError, match="no such thing"):
        reader.visit(hidden)
    house.ask("share that with gus", user=owner)
    seen = reader.visit(hidden)
    assert (seen.node.name, seen.node.scope, "zanzibar" in hidden) == ("zanzibar", "shared", False)
    house.ask(undoing, user=owner)
    assert not reader.find("zanzibar")
    with pytest.raises(MaxError, match="no such thing"):
        reader.visit(hidden, as_of=seen.moments[-1].time)
