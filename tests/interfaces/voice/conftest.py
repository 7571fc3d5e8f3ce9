import pytest

from tests.interfaces.local import opened, resident_of

VOICE = {"speaker_encoder": "resemblyzer", "follow_up_s": 2}


@pytest.fixture
def resident(tmp_path):
    with opened(tmp_path / "home", voice=VOICE) as household:
        resident = resident_of(household, "ana")
        resident.settings = household.settings
        yield resident
