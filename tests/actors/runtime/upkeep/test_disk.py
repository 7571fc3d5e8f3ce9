import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ON_A_SMALL_DISK = ("unshare", "-Urm", "sh", "-c", 'mount -t tmpfs -o size=64m none "$0" && exec "$@"')


def test_a_filling_disk_is_relieved_and_a_full_one_refuses_a_write_and_loses_nothing(tmp_path):
    if not shutil.which("unshare") or subprocess.run([*ON_A_SMALL_DISK, tmp_path, "true"]).returncode:
        pytest.skip("it needs a mount namespace")
    scenario = [sys.executable, "-m", "tests.actors.runtime.upkeep.filling", tmp_path]
    done = subprocess.run([*ON_A_SMALL_DISK, tmp_path, *scenario], cwd=Path(__file__).parents[4], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
