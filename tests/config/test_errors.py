import errno
import os

from max3.config.errors import explain


def test_a_stray_exception_is_not_quoted():
    assert "KeyError" in (line := explain(KeyError("my secret")))
    assert "secret" not in line


def test_a_full_disk_is_recognised_inside_an_engines_error():
    assert "disk is full" in explain(RuntimeError(f"IO exception: {os.strerror(errno.ENOSPC)}"))
