"""The log, and the projections that are rebuilt from it."""
