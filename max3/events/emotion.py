"""Emotion's events."""

from max3.events.registry import Record


class Prosody(Record):
    """How an utterance sounded."""
