"""One conversation with each source, through the fetcher and into the graph."""

import pytest

from max3.actors.fetcher import clock
from tests.actors.fetcher.conftest import PATIENCE_S, Online, StillClock
from tests.stand_ins.web import StandIns


@pytest.fixture(scope="module")
def online(tmp_path_factory):
    with StandIns() as web, pytest.MonkeyPatch.context() as patch:
        patch.setattr(clock, "CLOCK", StillClock())
        sources = {"urls": web.urls, "wait_s": PATIENCE_S, "daily_budget": 0}
        home = Online(tmp_path_factory.mktemp("online"), embed=False, sources=sources).enable()
        yield home, web
        home.stop()


@pytest.mark.parametrize(
    ("title", "question", "answer", "is_shared"),
    [
        ("Wikipedia", "who is Orla Venn?", "Irish cartographer", True),
        ("Wikidata", "what is the population of Zembla?", "64,000", True),
        ("Wiktionary", "what does snorfle mean?", "To sniff & snort", True),
        ("MusicBrainz", "who sang Paper Lanterns?", "The Marsh Owls", True),
        ("Open Library", "who wrote The Salt Orchard?", "Maren Tolliver", True),
        ("arXiv", "who wrote the paper Melting Tidal Lattices?", "Wen Ostrow", True),
        ("Open-Meteo", "will it rain in Paris, Texas tomorrow?", "80% chance", False),
        ("RxNorm", "what is the generic name for Zorbitol?", "velastatin", False),
    ],
)
def test_a_lookup_answers_the_asker_and_what_lasts_answers_everyone(online, title, question, answer, is_shared):
    home, web = online
    web.requests.clear()
    assert home.ask(question).kind == "unknown"
    assert not web.requests

    told = home.ask("look it up")
    assert answer in told.text
    assert [citation.source for citation in told.sources] == [title]
    assert not web.refused

    home.call("knowledge", "take_in")
    web.requests.clear()
    later = home.ask(question, user="ben")
    assert (answer in later.text) == is_shared, later.text
    assert not web.requests
