"""MAX, an offline AI resident for one household's workstation."""

from max3.config.errors import MaxError
from max3.interfaces.client import Resident

__all__ = ["MaxError", "Resident"]
