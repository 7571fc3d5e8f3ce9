"""Dates, times of day and lengths of time, as people say them. `data/times.toml` holds the phrasings."""

from max3.language.times.durations import Duration, find_duration
from max3.language.times.moments import Lean, When, find_when
from max3.language.times.saying import say_duration, say_when

__all__ = ["Duration", "Lean", "When", "find_duration", "find_when", "say_duration", "say_when"]
