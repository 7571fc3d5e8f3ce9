"""Sight's part of the Python client: `Resident().sight`."""

from max3.interfaces.connection import Connection


class SightClient:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def in_view(self) -> list[str]:
        """The members whose faces were recognised in the last few seconds of watching. This never starts MAX."""
        return list(self._connection.call_if_running("sight.in_view", {}) or [])
