"""Hearing, speaking and seeing. Sound and frames stay in memory here; only words and numbers leave."""
