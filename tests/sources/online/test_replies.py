"""Each source against its stand-in, over HTTP. The `desk` fails a test in which a request was refused."""

import httpx
import pytest

from tests.stand_ins.services import ARXIV_ERROR, Answer

ONE_EACH = {
    "wikipedia": "who is Orla Venn",
    "wikidata": "what is the capital of Zembla",
    "wiktionary": "what does snorfle mean",
    "open-meteo": "weather in Leeds",
    "musicbrainz": "who are the members of the Marsh Owls",
    "open-library": "who wrote The Salt Orchard",
    "arxiv": "papers on tidal lattices",
    "rxnorm": "what is the generic for Zorbitol",
}


def facts(finding):
    rows = finding.reading.rows
    names = {row["ref"]: row["name"] for row in rows.entities.to_pylist()}
    return {(names[f["subject"]], f["relation"], names.get(f["object"])) for f in rows.facts.to_pylist()}


@pytest.mark.parametrize(
    ("source", "question", "has", "lacks"),
    [
        ("wikipedia", "who is orla venn", "Orla M. Venn was an Irish cartographer", "married"),
        ("wikipedia", "who was Venn", "charted the tides of St. Brannock Sound.", "covered"),
        ("wikipedia", "who was Orla Venn married to", "Tomas Reel", "Galway"),
        ("wikipedia", "who is Pim Sallow", "“Pim Sallow” is covered under The Marsh Owls.", "\n"),
        ("wikipedia", "what is the Either/Or Bridge", "a footbridge", "covered"),
        ("wikipedia", "what is Q# Minor", "an album", "covered"),
        ("wikidata", "who directed Glass Harbour", "Ines Calloway", "bay"),
        ("wikidata", "what is the capital of Zembla", "Onhava", "Kobaltana"),
        ("wikidata", "how many people live in Zembla", "64,000", "51,000"),
        ("wikidata", "when was Orla Venn born", "4 March 1901", "curler"),
        ("wikidata", "when did Orla Venn die", "I found nothing on that", "1950"),
        ("wiktionary", "define Snorfle", "Snorfle (verb): To sniff & snort. Also (noun): A muffled laugh.", "code"),
        ("wiktionary", "what does Glimmet mean", "A small gleam", "ember"),
        ("wiktionary", "define glimmets", "plural of glimmet. Glimmet (noun): A small gleam", "<"),
        ("wiktionary", "what does trasnoque mean", "(Spanish noun): a sleepless night", "<"),
        ("wiktionary", "use snorfle in a sentence", "The dog snorfled at the door.", "sniff"),
        ("open-meteo", "weather in Paris", "Now in Paris, France: overcast, 10 °C", "Texas"),
        ("open-meteo", "weather in Paris, Texas", "Paris, Texas: overcast, 72 °F, wind 11 mph", "France"),
        ("open-meteo", "paris tx weather in celsius", "Paris, Texas: overcast, 22 °C", "mph"),
        ("open-meteo", "is it raining in Leeds, UK", "No rain just now.", "Tomorrow"),
        ("open-meteo", "will it rain in Leeds tomorrow", "rain, 4 to 10 °C, 80% chance", "No rain"),
        ("open-meteo", "will it rain in Leeds tomorrow morning", "No rain is forecast.", "80%"),
        ("open-meteo", "how cold will it be in Leeds tonight", "4 to 7 °C", "Now"),
        (
            "open-meteo",
            "weather in Leeds on Friday",
            "On Friday in Leeds, United Kingdom: partly cloudy, 5 to 11",
            "rain",
        ),
        ("open-meteo", "weather in Wellington on Friday", "Tomorrow in Wellington, New Zealand: rain", "On Friday"),
        ("open-meteo", "weather in Leeds next Wednesday", "On Wednesday 12 March", "Today"),
        ("open-meteo", "weather in Leeds on Sunday next week", "On Sunday 16 March", "chance"),
        ("open-meteo", "weather in Leeds this weekend", "On Saturday in Leeds, United Kingdom: snow", "Monday"),
        ("open-meteo", "when will it snow in Leeds", "Snow is forecast on Saturday.", "tomorrow"),
        (
            "open-meteo",
            "the 5 day forecast for Leeds",
            "3 to 13 °C, wind up to 24 km/h. Rain is forecast tomorrow.",
            "No",
        ),
        ("open-meteo", "when is sunset in Leeds", "sets at 18:07", "°"),
        ("open-meteo", "weather in Zembla", "the middle of Zembla: overcast, -2 °C", "Zembla, Zembla"),
        ("musicbrainz", "who sang paper lanterns", "The Marsh Owls, who first released it on 17 May 1974", "Pim"),
        ("musicbrainz", "when did the song Paper Lanterns by the Marsh Owls Tribute come out", "2004", "1974"),
        ("musicbrainz", "who sang Wait by the Weir", "Pim Sallow", "Others"),
        ("musicbrainz", "when was Low Water released", "came out on 17 May 1974", "song"),
        ("musicbrainz", "who made the album Glass Harbour", "The Marsh Owls Tribute", "song"),
        ("musicbrainz", "what albums did the Marsh Owls make", "“Reed Songs” (1972) and “Low Water” (1974)", "Alive"),
        ("musicbrainz", "what was the last album by the marsh owls", "Low Water", "Reed"),
        ("musicbrainz", "who was in the band Marsh Owls", "were Pim Sallow and Ada Thrush.", "Tribute"),
        ("musicbrainz", "who is the singer Pim Sallow", "born on 11 February 1949", "formed"),
        ("open-library", "who wrote salt orchard", "by Maren Tolliver, and was first published in 1962", "Crib"),
        ("open-library", "when was Salt Orchard by Dunmore published", "2015", "Tolliver"),
        ("open-library", "how many pages is The Salt Orchard", "about 312 pages", "1962"),
        ("open-library", "what else did Maren Tolliver write", "“The Salt Orchard” and “Winter Ferry”", "Guide"),
        ("arxiv", "latest papers on tidal lattices", "lattices: “Melting Tidal Lattices” by Wen Ostrow (2031)", "\n"),
        ("arxiv", "who wrote the paper Tidal Lattices Are All You Need", "Noor Hale and Wen Ostrow (2030)", "Melting"),
        ("arxiv", "papers by Noor Hale", "All You Need", "Melting"),
        ("arxiv", "what is arXiv:3102.01234 about", "They melt when x < 3 & y > 2.", "All You Need"),
        ("rxnorm", "what's in Duozorb", "Duozorb is a brand of honey and velastatin.", "Zorbitol"),
        ("rxnorm", "brand names for velastatin", "alone or with others, of Duozorb and Zorbitol.", "honey"),
    ],
)
def test_the_summary_answers_what_was_asked(desk, source, question, has, lacks):
    said = desk.say(source, question)
    assert has in said
    assert lacks not in said


@pytest.mark.parametrize(
    ("source", "question"),
    [
        ("wikipedia", "what is Quillow"),  # a disambiguation page
        ("wikipedia", "who is Orla"),  # the start of a title
        ("wikipedia", "when was Orla Venn born"),  # the opening doesn't say
        ("wikipedia", "who wrote the play Zembla"),
        ("wikipedia", "when was Pim Sallow founded"),  # the article is about his band
        ("wikidata", "what is Quillow"),
        ("wiktionary", "what does blorp mean"),
        ("open-meteo", "weather in Pari"),
        ("open-meteo", "weather in Paris, Ontario"),
        ("musicbrainz", "who sang Lanterns"),
        ("musicbrainz", "when did Glass Harbour come out"),  # an obscure album has the film's name
        ("musicbrainz", "who is the band Owls"),
        ("open-library", "who wrote Orchard"),
        ("open-library", "who wrote Paper Lanterns"),  # an obscure book has the song's name
        ("open-library", "how many pages is Winter Ferry"),
        ("arxiv", "who wrote the paper Lattices"),
        ("arxiv", "what is arXiv 3102.99999"),
        ("rxnorm", "what is the generic for Zorbitor"),
        ("rxnorm", "what's in honey"),
    ],
)
def test_a_near_miss_is_nothing_found(desk, source, question):
    assert desk.find(source, question) is None
    assert desk.web.requests


@pytest.mark.parametrize(
    ("source", "question", "fact"),
    [
        ("wikipedia", "what is Q# Minor", ("Q# Minor", "summary", "Q# Minor is an album")),
        ("wikidata", "what is Zembla", ("Zembla", "capital", "Onhava")),
        ("wiktionary", "define glimmet", ("glimmet", "part of speech", "noun")),
        ("musicbrainz", "who sang Paper Lanterns", ("Paper Lanterns", "performer", "The Marsh Owls")),
        ("musicbrainz", "who was in the band Marsh Owls", ("The Marsh Owls", "former part", "Ada Thrush")),
        ("open-library", "who wrote Winter Ferry", ("Winter Ferry", "author", "Maren Tolliver")),
        ("arxiv", "papers by Noor Hale", ("Tidal Lattices Are All You Need", "publication date", "7 January 2030")),
    ],
)
def test_a_lasting_finding_has_facts_and_a_page(desk, source, question, fact):
    finding = desk.find(source, question)
    assert fact in facts(finding)
    assert finding.page.startswith("https://")


def test_the_weather_and_medicines_leave_nothing_for_the_graph(desk):
    assert desk.find("open-meteo", ONE_EACH["open-meteo"]).reading is None
    assert (medicine := desk.find("rxnorm", ONE_EACH["rxnorm"])).reading is None
    assert "no medical advice" in medicine.summary


def test_a_power_is_not_run_into_its_base(desk):
    page = {"type": "standard", "titles": {"canonical": "Lakh", "normalized": "Lakh"}, "extract": "A lakh is 105."}
    desk.web.fail(Answer(page | {"extract_html": "<p>A <b>lakh</b> is 10<sup>5</sup>.</p>"}))
    assert desk.say("wikipedia", "what is a lakh") == "A lakh is 10^5."


def test_a_band_members_name_is_not_given_to_the_band(desk):
    names = desk.find("wikipedia", "who is Pim Sallow").reading.rows.names
    assert "pim sallow" not in names["key"].to_pylist()


def test_wikidatas_labels_come_in_batches_and_name_any_property(desk):
    finding = desk.find("wikidata", "who directed Glass Harbour")
    assert ("Glass Harbour", "cast member", "Extra 59") in facts(finding)
    assert sum(seen.params.get("props") == "labels" for seen in desk.web.requests) == 2
    assert "Waxwing Banner" in desk.say("wikidata", "what is the flag of Zembla", "Zembla")


def test_wikidata_reads_a_question_that_has_no_template_as_the_graph_would(desk):
    assert "born in Onhava" in desk.say("wikidata", "what town was Orla Venn born in", "Orla Venn")
    assert "found nothing" in desk.say("wikidata", "why did Orla Venn leave Onhava", "Orla Venn")


def test_no_date_is_given_from_a_part_of_the_recordings(desk):
    hit = {"id": "0" * 32, "title": "Rain", "first-release-date": "2009"}
    hit["artist-credit"] = [{"artist": {"id": "1" * 32, "name": "Ada Thrush"}}]
    desk.web.fail(Answer({"count": 400, "recordings": [hit]}), times=2)
    assert desk.say("musicbrainz", "who sang Rain") == "“Rain” was recorded by Ada Thrush."


@pytest.mark.parametrize(
    ("source", "question", "sent"),
    [
        ("wikipedia", "what is A/../B?x=1", "/api/rest_v1/page/summary/A%2F..%2FB%3Fx%3D1"),
        ("wiktionary", "define km/h", "/api/rest_v1/page/definition/km%2Fh"),
        ("musicbrainz", r'who sang Say "No" OR C:\ Go', r'recording:"Say \"No\" OR C:\\ Go" AND status:"official"'),
        ("open-library", "who wrote 2001: A Salt AND (Sea) Odyssey", "2001 a salt and sea odyssey"),
        ("arxiv", 'papers on "spin" OR au:Hale', 'all:"spin or au hale"'),
    ],
)
def test_what_was_typed_stays_text(desk, source, question, sent):
    assert desk.find(source, question) is None
    first = desk.web.requests[0]
    assert sent in (first.path, *first.params.values())


@pytest.mark.parametrize("source", ONE_EACH)
def test_a_bad_reply_to_any_request_raises(desk, source):
    assert desk.find(source, ONE_EACH[source])
    for sound in range(len(desk.web.requests)):
        for fault in ("empty", "malformed", "html", "wrong shape", Answer({}), Answer([]), "429"):
            desk.web.fail(*[None] * sound, fault)
            with pytest.raises((ValueError, LookupError, TypeError, SyntaxError, httpx.HTTPStatusError)):
                desk.find(source, ONE_EACH[source])


@pytest.mark.parametrize(
    ("source", "body"),
    [
        ("wikidata", {"error": {"code": "maxlag", "info": "Waiting for a database server"}}),
        ("arxiv", ARXIV_ERROR),
        ("arxiv", '<!DOCTYPE feed [<!ENTITY a "b">]><feed xmlns="http://www.w3.org/2005/Atom">&a;</feed>'),
    ],
)
def test_an_error_with_status_200_is_not_nothing_found(desk, source, body):
    desk.web.fail(Answer(body))
    with pytest.raises(ValueError):  # noqa: PT011
        desk.find(source, ONE_EACH[source])
