"""`Resident().upkeep`. None of it starts MAX."""

from functools import cached_property
from typing import TYPE_CHECKING

from max3.actors.runtime.upkeep.report import Repair
from max3.config.home import Home

if TYPE_CHECKING:
    from max3.actors.runtime.upkeep.trail import Trail


class UpkeepClient:
    def __init__(self, home: Home) -> None:
        self._home = home

    @cached_property
    def _trail(self) -> "Trail":
        from max3.actors.runtime.upkeep.trail import Trail  # Arrow would slow every command's start

        return Trail(self._home)

    def repairs(self) -> list[Repair]:
        """Every repair that the watchdog or the playbook has tried, the oldest first. It holds nobody's words."""
        return list(self._trail.read())
