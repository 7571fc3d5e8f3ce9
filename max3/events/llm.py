"""Llm's events."""
