"""Wikidata, ConceptNet and fetched readings, from the file or the event to the answer."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from max3.actors.knowledge import projection
from max3.events.conversation import Focus
from max3.events.envelope import Draft, new_id
from max3.events.knowledge import IngestFinished, ReadingFetched, RowsAdded
from max3.events.rows import pack_rows
from max3.events.vocabulary import Relation
from max3.sources import READERS, lines
from max3.sources.reading import Builder, Reading
from max3.sources.wikidata import reading_of
from tests.household import NOON, Household
from tests.samples.wikidata import ALL, BOOK, EDGES, FIRM, OTHERS, TOWN, WRITER, amount, claim, dump, entity, time

FACTS = "MATCH (s:Entity)-[f:Fact]->(o:Entity) RETURN s.name, f.relation, o.name, f.note"


def ingest(household, *entities):
    (path := household.home.cache.parent.parent / f"{new_id()}.json").write_text(dump(entities))
    return household.ingest(path)


def reply(household, question):
    found = household.call("knowledge", "answer", question, Focus(), NOON)
    return found.text if found else ""


def graph(household):
    return sorted(map(str, household.call("knowledge", "cypher", FACTS, {})))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("references")
    household = Household(folder / "home", embed=False)
    ingest(household, *ALL)
    (folder / "assertions.csv").write_text(EDGES)
    assert household.ingest(folder / "assertions.csv").skipped == {"not in English": 1, "voted down": 1}
    yield household
    household.stop()


ANSWERS = {
    "who was Orla Venn": "Irish novelist",
    "when was Venn born": "born on 9 March 1901",
    "how old was Orla Venn when she died": "aged 82",
    "who was Orla Venn's husband in 1930": "was Tam Reddy (1925 to 1931)",
    "who were Orla Venn's parents": "father of Orla Venn is unknown. The mother of Orla Venn was Maud Venn",
    "who is Maud Venn the mother of": "Orla Venn",
    "did Orla Venn have children": "has no child",
    "was Orla Venn born in Dublin": "Yes.",
    "was Orla Venn born in 1899": "Not that I know of.",
    "is Orla Venn a poet": "Yes.",
    "what did Orla Venn write": "The Salt Road",
    "where was the author of The Salt Road born": "born in Dublin",
    "who is the CEO of Brightwell": "is Jun Okabe (since 1981).",
    "who used to be the CEO of Brightwell": "Tam Reddy",
    "how many employees does Brightwell have": "1,200 employees (2020)",
    "what is Brightwell's lamp registry code": "BW-7",
    "how many people lived in Karsby in 2016": "4,100",
    "what is the latest population figure for Karsby": "4,350",
    "how big is Karsby": "2.5 km²",
    "what are the coordinates of Karsby": "60.5° N, 5.25° W",
    "who starred in the film Night Ferry": "Tam Reddy. Wikidata lists 1 more by ID alone",
    "at what temperature does velanol boil": "141.5 °C",
    "what are knives for": "A knife is used for cutting or spreading butter.",
    "where would you find a knife": "drawer",
    "what is the opposite of arid": "I believe the opposite of arid is damp",
    "can you find a knife in a drawer": "Yes.",
    "is arid the opposite of damp": "Yes.",
    "is damp the opposite of arid": "Yes.",
    "can a bird fly": "Yes.",
    "can penguins fly": "No.",
    "what can a penguin do": "I'm not certain, but a penguin can swim.",
    "what is a zither": "stringed instrument",
}
UNANSWERED = [
    "what was the population of Karsby in 1990",
    "is Tam Reddy the CEO of Brightwell",
    "is Orla Venn the mother of Maud Venn",
    "who is Orla Venn the mother of",
    "why was Orla Venn born",
    "who wrote the sequel to The Salt Road",
    "is Brightwell a lamp",
    "is Orla Venn a man",
    "where is the knife",
    "can you find a drawer in a knife",
]


@pytest.mark.parametrize("question", ANSWERS)
def test_questions_are_answered(read, question):
    assert ANSWERS[question] in reply(read, question)


@pytest.mark.parametrize("question", UNANSWERED)
def test_what_the_source_does_not_say_is_not_said(read, question):
    found = read.call("knowledge", "answer", question, Focus(), NOON)
    assert not found or found.text.startswith("Not that I know of")


def test_a_turn_cites_the_source_and_can_be_followed_up(read):
    assert [source.source for source in read.ask("when was Orla Venn born").sources] == ["Wikidata"]
    assert "Karsby" in read.ask("where did she die", at=NOON + timedelta(minutes=1)).text
    assert [source.source for source in read.ask("what is a knife used for").sources] == ["ConceptNet"]


def test_a_label_fills_in_whichever_comes_first_and_no_id_is_said(household):
    ingest(household, BOOK, FIRM)
    assert "by ID alone" in reply(household, "who wrote The Salt Road")
    assert not any("Q9" in fact or "P9" in fact for fact in graph(household))  # which also folds the graph
    ingest(household, WRITER, *OTHERS[:3])
    assert reply(household, "who wrote The Salt Road") == "The Salt Road was written by Orla Venn."
    assert "BW-7" in reply(household, "what is the lamp registry code of Brightwell")


def test_a_newer_entity_replaces_the_older_and_a_redirect_is_followed(household):
    ingest(household, entity("Q800001", "Acme", P159="Q84", P112="Q800002"))
    graph(household)
    founder = entity("Q800003", "Wile Coyote", P31="Q5") | {"redirects": {"from": "Q800002", "to": "Q800003"}}
    ingest(household, entity("Q800001", "Acme", P159=[claim("Q84", P582=time("2020")), "Q90"], P112="Q800002"), founder)
    for _ in range(2):  # from the delta, and then from the generation
        assert reply(household, "where is Acme based") == "Acme is based in Paris."
        assert "Wile Coyote" in reply(household, "who founded Acme")
        graph(household)


class PowerCutError(Exception):
    pass


def test_an_ingest_in_parts_resumes_with_nothing_doubled_and_adds_nothing_again(household, read, monkeypatch):
    monkeypatch.setattr(lines, "PART_ROWS", 40)
    call = household.call

    def failing(manager, method, *args):
        if method == "append" and len(household.logged(RowsAdded)) == 4:
            raise PowerCutError
        return call(manager, method, *args)

    with monkeypatch.context() as patch, pytest.raises(PowerCutError):
        patch.setattr(household, "call", failing) or ingest(household, *ALL)
    household.restart()
    assert graph(household) == [fact for fact in graph(read) if "commonly" not in fact]
    logged = len(household.events())
    assert ingest(household, *ALL).added == 0
    assert len(household.events()) == logged


def gazetteer(_):
    build = Builder(0.95)
    for ref, name, category in [("geonames:3144096", "Norway", "country"), ("geonames:7", "Karsby", "city")]:
        build.name(build.entity(ref, name, category, 5.0), name)
    build.fact("geonames:7", "country", "geonames:3144096")
    build.fact("geonames:7", "population", build.quantity(4000))
    return Reading(build.rows(), curated=True, rejected=[])


def test_the_same_place_is_one_entity_whose_sources_agree_or_differ(household, monkeypatch):
    monkeypatch.setitem(READERS, "geonames", gazetteer)
    household.ingest(None, format="geonames")
    elsewhere = entity(
        "Q800005", "Karsby", "town in Sweden", P31="Q3957", P17="Q34", P1082=amount(70), P571=time("1500")
    )
    ingest(household, WRITER, elsewhere)
    ingest(household, TOWN | {"claims": TOWN["claims"] | {"P30": [claim("Q46")]}})
    assert "is a city in Norway" in reply(household, "what is Karsby")
    agreed = household.call("knowledge", "answer", "what country is Karsby in", Focus(), NOON)
    assert ([source.source for source in agreed.sources], agreed.confidence) == (["GeoNames", "Wikidata"], 0.99)
    assert "4,000, according to GeoNames. Wikidata gives 4,350" in reply(household, "population of Karsby")
    assert "Karsby is in Norway" in reply(household, "which country did Orla Venn die in")
    assert "town in Sweden" in reply(household, "when was Karsby founded")


def fetch(household, rows, page="a", source="Almanac"):
    fetched = ReadingFetched(source=source, page=page, curated=True)
    household.call("writer", "append", [Draft(fetched, new_id(), table=rows and pack_rows(rows))])


def page_on(author):
    build = Builder(0.8)
    build.name(build.entity("almanac:book", "Tidewater", "thing", 3.0, "a book"), "Tidewater")
    build.fact("almanac:book", "author", build.entity(f"almanac:{author}", author, "person", 3.0))
    return build.rows()


def test_a_fetched_reading_is_taken_in_once_and_a_newer_replaces_it(household):
    fetch(household, None)  # one that is unreadable must not hold up the rest
    fetch(household, page_on("Ann Lee"))
    household.restart()
    household.call("knowledge", "take_in")
    assert "Ann Lee" in reply(household, "who wrote Tidewater")
    endings = [event.payload.failure for event in household.logged(IngestFinished)]
    assert list(map(bool, endings)) == [True, False]
    for author in ("Bo Chen", "Ann Lee"):
        fetch(household, page_on(author))
        fetch(household, reading_of([BOOK], {"Q900000001": author}).rows, "b", "Wikidata")
        household.call("knowledge", "take_in")
        assert reply(household, "who wrote Tidewater") == f"I believe Tidewater was written by {author}."
    assert "written by" in reply(household, "who wrote The Salt Road")


def test_turns_are_answered_while_a_fetched_reading_is_built_into_the_graph(household, monkeypatch):
    ingest(household, WRITER)
    changes, replies = projection.changes, []

    def building(*span):
        replies.append(pool.submit(reply, household, "when was Orla Venn born").result(timeout=20))
        return changes(*span)

    fetch(household, page_on("Ann Lee"))
    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(projection, "changes", building)
        household.call("knowledge", "take_in")
    assert replies == ["Orla Venn was born on 9 March 1901."]
    assert "Ann Lee" in reply(household, "who wrote Tidewater")


def test_a_demonym_is_confirmed_by_the_country_or_the_description(household, monkeypatch):
    def dictionary(_):
        build = Builder(0.95)
        for word in ("Irish", "Welsh", "Danish"):
            build.name(build.entity(f"wordnet:{word}", word, "adjective"), word)
        build.name(build.entity("geonames:2963597", "Ireland", "country", 6.0), "Ireland")
        build.fact("wordnet:Irish", Relation.PERTAINS_TO, "geonames:2963597")
        return Reading(build.rows(), curated=True, rejected=[])

    monkeypatch.setitem(READERS, "wordnet", dictionary)
    household.ingest(None, format="wordnet")
    ingest(household, entity("Q800006", "Nia Moss", "Welsh poet", P31="Q5", P27="Q27"))
    said = [reply(household, f"is Nia Moss {word}").startswith("Yes.") for word in ("Irish", "Welsh", "Danish")]
    assert said == [True, True, False]


def test_an_identifier_is_asked_for_by_its_issuer(household):
    ingest(household, entity("Q800007", "Nia Moss", P990001="nm-4"), entity("P990001", "Inkwell author ID"))
    assert "nm-4" in reply(household, "what is the Inkwell identifier of Nia Moss")
    assert not reply(household, "what is the author ID of Nia Moss")
