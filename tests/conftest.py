import gc
import os
import shutil
import tempfile
from collections import defaultdict
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from max3.actors.memory import manager as memory
from max3.actors.workspaces.evidence import meanings
from max3.config.extras import has_extra
from max3.config.offline import stay_offline
from tests.household import Household
from tests.samples.speech import speak, steady_voice, synthesizer, transcriber  # noqa: F401

stay_offline()
gc.set_threshold(20_000)  # a worker holds much, and at the usual 700 it spends a seventh of its time collecting
# Every property-based test is seeded, and none is timed.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

COSTLY = ("running", "starter", "schooled", "console")  # fixtures that take seconds, so only one worker makes each
SLOW = ("tests/interfaces", "tests/test_notebooks")  # they start real clusters
WITH_LITELLM = ("tests/actors/skills/fluency", "tests/actors/router")  # importing it takes as long as such a fixture
STOPS_THE_SHARED_RESIDENT = "tests/interfaces/test_household.py"

OF_EXTRAS = {
    "voice": ["interfaces/voice", "interfaces/wyoming", "perception/test_*.py"],
    "vision": ["actors/sight", "perception/sight"],
}
MISSING = [extra for extra in OF_EXTRAS if not has_extra(extra)]
collect_ignore_glob = [pattern for extra in MISSING for pattern in OF_EXTRAS[extra]]


def pytest_terminal_summary(terminalreporter):
    for extra in MISSING:
        terminalreporter.write_line(f"The tests of the {extra} extra were left out. `.ci/run` installs and runs them.")


def pytest_configure(config):
    """What one process has compiled, the others reuse: workers, clusters and notebooks inherit this environment."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if "JAX_COMPILATION_CACHE_DIR" not in os.environ:
        folder = tempfile.mkdtemp(prefix="max3-jax-")
        os.environ.update(JAX_COMPILATION_CACHE_DIR=folder, JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS="0")
        config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(items):
    """A worker takes a whole file, or all the files that share a costly fixture.

    The long groups go first, so that no worker is left with one at the end.
    """
    fixtures, places = defaultdict(set), {}
    for item in items:
        fixtures[item.path].update(item.fixturenames)
    for item in items:
        file = item.nodeid.partition("::")[0]
        shared = next((name for name in COSTLY if name in fixtures[item.path]), None)
        shared = shared or ("litellm" if file.startswith(WITH_LITELLM) else None)
        item.add_marker(pytest.mark.xdist_group(shared or item.path.stem))
        places[item] = not shared, not file.startswith(SLOW), shared or "", file == STOPS_THE_SHARED_RESIDENT
    items.sort(key=places.get)


@pytest.fixture(scope="session", autouse=True)
def _thrift():
    """In this process only. The tests that kill a real writer, or start a cluster, sync and load as MAX does."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", os.fstat)  # no power fails here. Tests of when the log syncs watch these calls
        patch.setattr(memory, "Embedder", cache(memory.Embedder))  # loading it is most of a short test
        patch.setattr(memory, "Distress", cache(memory.Distress))  # and parsing its weights, half of the rest
        patch.setattr(meanings, "Embedder", memory.Embedder)
        yield


@pytest.fixture
def keep():
    """Takes a household, returns it, and stops it when the test ends."""
    kept = []
    yield lambda household: kept.append(household) or household
    for household in kept:
        household.stop()


@pytest.fixture
def household(tmp_path, keep):
    """With no starter knowledge."""
    return keep(Household(tmp_path / "home"))


@pytest.fixture(scope="session")
def starter(tmp_path_factory):
    """With all of WordNet and GeoNames. It is shared, so tests add no world knowledge to it."""
    made = Household(tmp_path_factory.mktemp("starter"), starter=True)
    yield made
    made.stop()
