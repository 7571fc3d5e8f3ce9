"""Verdicts on claims. MAX says no only where the graph rules a claim out, not merely where it is silent."""
