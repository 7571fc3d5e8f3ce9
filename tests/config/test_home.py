import os

import pytest

from max3.config.errors import MaxError
from max3.config.home import Home
from max3.config.locks import lock_folder


def test_two_ways_to_one_folder_are_one_home(tmp_path, monkeypatch):
    (tmp_path / "link").symlink_to(tmp_path / "home")
    monkeypatch.setenv("MAX3_HOME", str(tmp_path / "link"))
    assert Home.locate().socket == Home.locate(tmp_path / "home").socket != Home.locate(tmp_path / "other").socket


def test_a_file_is_no_home(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(MaxError, match="not a folder"):
        Home.locate(tmp_path / "file")


def test_a_folder_has_one_lock_holder_at_a_time(tmp_path):
    held = lock_folder(tmp_path)
    assert lock_folder(tmp_path) is None
    os.close(held)
    again = lock_folder(tmp_path)
    assert again is not None
    os.close(again)
