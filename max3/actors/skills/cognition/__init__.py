"""Verdicts on claims, how far each can be believed, and the hypotheses that wait for evidence. It has no actor."""
