"""MAX, an offline AI resident for one household's workstation."""

from typing import TYPE_CHECKING

from max3.config.errors import MaxError

__all__ = ["MaxError", "Resident"]

if TYPE_CHECKING:
    from max3.interfaces.client import Resident
else:

    def __getattr__(name: str) -> object:
        """The client is imported at its first use, so that importing any other module doesn't bring it along."""
        if name != "Resident":
            raise AttributeError(f"module 'max3' has no attribute {name!r}")
        from max3.interfaces.client import Resident

        return Resident
