from functools import cache

import pytest

from max3.actors.morality import manager

SHARED = {name: cache(getattr(manager, name)) for name in ("Meanings", "Scales", "Conduct")}


@pytest.fixture(autouse=True)
def _one_casebook(monkeypatch):
    """Loading the model and the casebook is most of a short test."""
    for name, shared in SHARED.items():
        monkeypatch.setattr(manager, name, shared)
