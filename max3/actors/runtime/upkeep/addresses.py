"""The model servers that the settings name, and whether anything listens there."""

import socket
from urllib.parse import urlsplit

from max3.config.settings import Llm

SETTINGS = ("llm.url", "llm.fallback_url", "llm.judge_url")
PROBE_S = 1


def configured(llm: Llm) -> dict[str, str]:
    """Each address, by its setting."""
    return {name: url for name in SETTINGS if (url := getattr(llm, name.removeprefix("llm.")))}


def place_of(url: str) -> tuple[str, int]:
    parts = urlsplit(url)
    return parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)


def is_listening(host: str, port: int) -> bool:
    """It connects, and sends nothing."""
    try:
        socket.create_connection((host, port), PROBE_S).close()
    except OSError:
        return False
    return True
