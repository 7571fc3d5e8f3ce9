"""The parts of a conversation. Each has a `respond`, which takes a turn or passes it on with None."""
