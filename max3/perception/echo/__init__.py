"""Take MAX's own voice out of what the microphone hears."""

from max3.perception.echo.canceller import Echo

__all__ = ["Echo"]
