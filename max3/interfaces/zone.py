"""The caller's time zone, which may not be the resident's."""

import os

import tzlocal


def local_zone() -> str:
    return os.environ.get("TZ") or tzlocal.get_localzone_name()
