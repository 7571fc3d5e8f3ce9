import re
from pathlib import Path

import pytest

from max3.actors.fetcher import manager
from max3.sources.online import discover
from max3.sources.online.source import Need
from tests.interfaces.local import resident_of
from tests.stand_ins.services import Answer
from tests.stand_ins.web import HOSTS

DOCS = (Path(__file__).parents[3] / "docs" / "sources.md").read_text("utf-8")
BUILT_IN = {"wikipedia", "wikidata", "wiktionary", "open-meteo", "musicbrainz", "open-library", "arxiv", "rxnorm"}
COPY = "from dataclasses import replace\nfrom max3.sources.online.arxiv import SOURCE\nSOURCE = replace(SOURCE, {})"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a module out as an installer does."""

    def install(module, code, point=None):
        (tmp_path / f"{module}.py").write_text(code)
        (info := tmp_path / f"{module}-1.0.dist-info").mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[max3.sources]\n{point or f'{module} = {module}:SOURCE'}\n")
        monkeypatch.syspath_prepend(tmp_path)

    return install


def test_the_docs_and_the_stand_ins_have_every_source():
    assert discover().sources.keys() == BUILT_IN
    assert {host for source in discover().sources.values() for host in source.hosts} == set(HOSTS)
    for name, source in discover().sources.items():
        row = next(line for line in DOCS.splitlines() if line.startswith(f"| `{name}` |"))
        assert f"| {source.trust} |" in row
        assert f"| {source.pause_s:g} s |" in row


def test_the_example_in_the_docs_works_once_installed(install, desk, monkeypatch):
    point = re.search(r'entry-points\."max3\.sources"\]\n(.*)', DOCS)[1].replace('"', "")
    install("max3_tides", re.search(r"```python\n(.*?)```", DOCS, re.DOTALL)[1], point)
    monkeypatch.setattr(desk, "sources", discover().sources)
    assert list(desk.sources).index("tides") < list(desk.sources).index("wikipedia")
    assert desk.sources["tides"].query(Need("who is Orla Venn", "Orla Venn")) is None
    desk.web.fail(Answer({"high": "14:05"}))
    assert desk.say("tides", "When is high tide at Whitby?") == "High tide at Whitby is at 14:05."
    assert desk.web.requests[0].params == {"port": "Whitby"}


def test_a_bad_plug_in_is_reported_and_the_others_stay(install, household, monkeypatch):
    bad = {
        "crashes": ("raise RuntimeError('no\\nkey')", "RuntimeError: no key"),
        "exits": ("raise SystemExit(1)", "SystemExit"),
        "empty_handed": ("", "AttributeError"),
        "no_source": ("SOURCE = 3", "is not a Source"),
        "namesake": (COPY.format("title='Mine'"), "the name arxiv is taken"),
        "impostor": (COPY.format("name='mine', title='geonames'"), "the title geonames is taken"),
        "one_host": (COPY.format("name='mine', title='Mine', hosts='example.org'"), "tuple of host names"),
        "too_sure": (COPY.format("name='mine', title='Mine', trust=2"), "its trust"),
    }
    for module, (code, _) in bad.items():
        install(f"plug_{module}", code)
    install("plug_sound", COPY.format("name='sound', title='Sound'"))
    sources, faults = discover()
    assert sources.keys() == BUILT_IN | {"sound"}
    assert sources["arxiv"].title == "arXiv"
    for module, (_, cause) in bad.items():
        assert any(cause in fault and fault.endswith(f"uninstall plug_{module}.") for fault in faults)
    monkeypatch.setattr(manager, "discovered", discover)
    assert resident_of(household, "ana").sources.overview().faults == faults
