"""Each notebook runs from top to bottom, draws its plots, and finds what its prose says that it finds."""

import os
import re
import runpy
from contextlib import ExitStack, suppress
from pathlib import Path
from unittest.mock import patch

import nbformat
import psutil
import pytest
from nbclient import NotebookClient

from max3.config.models import obtain_embedder
from max3.config.settings import Models
from max3.events.envelope import Draft, new_id
from max3.events.learning import Change, SeedChosen, SettingAdopted
from tests.interfaces.local import opened, resident_of
from tests.interfaces.place import PATIENCE_S, Place, alive, eventually

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
PLOTS = {"embeddings": 4, "features": 3, "log": 2}
EMPTY_PLOT = 10_000  # characters of base64; bare axes take fewer


def outputs_of(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def plots_in(notebook):
    return sum(len(output.get("data", {}).get("image/png", "")) > EMPTY_PLOT for output in outputs_of(notebook))


def run(name):
    """What it prints."""
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
    NotebookClient(notebook, timeout=PATIENCE_S, resources={"metadata": {"path": NOTEBOOKS}}).execute()
    assert plots_in(notebook) == PLOTS[name]
    return "".join(output.get("text", "") for output in outputs_of(notebook))


def numbers(pattern, printed):
    found = re.search(pattern.replace("#", r" *(\d+)"), printed)
    assert found, printed
    return [int(number) for number in found.groups()]


def started_with(scratch):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.pid != os.getpid() and process.environ().get("TMPDIR") == str(scratch):
                found.append(process)
    return alive(found)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The TMPDIR of every process that the test starts, by which any that is left behind is found."""
    obtain_embedder(Models())
    (folder := tmp_path / "scratch").mkdir()
    for name in [name for name in os.environ if name.startswith("MAX3_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("MAX3_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    yield folder
    eventually(lambda: not started_with(folder))


@pytest.mark.parametrize("name", PLOTS)
def test_it_is_saved_with_its_plots_and_without_paths(name):
    path = NOTEBOOKS / f"{name}.ipynb"
    notebook = nbformat.read(path, as_version=4)
    assert plots_in(notebook) == PLOTS[name]
    assert path.stat().st_size < 400_000
    assert all(output.get("name") == "stdout" or "data" in output for output in outputs_of(notebook))
    assert not re.search(r"[ \"'(]/(tmp|home|root|Users|work)/", path.read_text("utf-8"))


def teach(folder):
    """In this process, from a fixed seed and with few folds, each of which is another net to train."""
    few_folds = SettingAdopted(change=Change(setting="folds", before=10, after=3), facts=2000)
    with ExitStack() as stack:

        def resident(home):
            household = stack.enter_context(opened(home, embed=False))
            household.call("writer", "append", [Draft(each, new_id()) for each in (SeedChosen(seed=7), few_folds)])
            return resident_of(household)

        stack.enter_context(patch("max3.Resident", resident))
        runpy.run_path(NOTEBOOKS / "countries.py")["teach"](folder, batches=(0.9, 1.0))


def test_embeddings(scratch, tmp_path):
    with Place(tmp_path / "home", config=None) as place:
        teach(place.home.root)
        printed = run("embeddings")
        assert started_with(scratch), "the reader's own MAX is left running"
    assert numbers("#% of 2.. have the same continent", printed)[0] >= 85
    assert numbers("#% do when the labels are shuffled", printed)[0] <= 30
    assert re.search(r"Austria, currency. Known: nothing\n.*%  Euro\n", printed)
    assert "A path: " in printed


def test_features(scratch):
    printed = run("features")
    assert numbers("the family: #%", printed)[0] >= 85
    assert numbers("the shuffled facts: #% of held-out", printed)[0] <= 15
    learned, *controls = (
        numbers(f"{name} +generation #% +branch #% +sex #%", printed)
        for name in ("learned vectors", "shuffled labels", "shuffled facts")
    )
    assert min(learned) >= 80
    assert max(map(max, controls)) <= 70
    circles, right = numbers("the week: # of 20 seeds make a circle, and #%", printed)
    assert circles >= 18
    assert right >= 90
    assert numbers("the shuffled facts: # of 20", printed) == [0]


def test_log(scratch, tmp_path):
    printed = run("log")
    assert "memory.fact.superseded" in printed
    assert re.search(r"then: .*4417.*\n +now: .*9021", printed)
    assert re.search(r"then: I don't know.*\n +now: .*Fredville", printed)
    assert "read-only" in printed
    assert not list(scratch.glob("max3-notebook-*"))
    assert not (tmp_path / "home").exists(), "it must not touch the reader's own home"
