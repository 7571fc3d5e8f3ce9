"""The parts of a conversation, and what they lean on. A part's `respond` takes a turn, or passes it on with None."""
