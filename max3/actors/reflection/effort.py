"""How hard MAX has been working, as two running averages of its own load."""

from dataclasses import dataclass

IDLE_CORES = 0.15  # a resident that does nothing stays under this
FULL_CORES = 1.0  # its heaviest work, a study, keeps one processor busy
# Half-lives. Energy follows the last minutes and fatigue the last hour, and rest clears fatigue five times as fast.
BRIEF_S, LASTING_S, RESTED_S = 60, 900, 180


def faded(seconds: float, half_life_s: float) -> float:
    return float(0.5 ** (max(seconds, 0) / half_life_s))


@dataclass
class Effort:
    at: float
    brief: float = 0.0  # from 0 to 1, as is the next
    lasting: float = 0.0
    is_known: bool = False

    def note(self, now: float, used_s: float | None, is_resting: bool) -> None:
        """Time without a reading counts as no work, so missing telemetry can never tire it."""
        seconds, self.at, self.is_known = now - self.at, now, used_s is not None
        if seconds > 0:
            strain = min(1.0, max(0.0, ((used_s or 0.0) / seconds - IDLE_CORES) / (FULL_CORES - IDLE_CORES)))
            is_recovering = is_resting and strain < self.lasting
            self.brief = strain + (self.brief - strain) * faded(seconds, BRIEF_S)
            self.lasting = strain + (self.lasting - strain) * faded(seconds, RESTED_S if is_recovering else LASTING_S)
