"""The world graph: an immutable generation on disk, under a small delta in memory."""
