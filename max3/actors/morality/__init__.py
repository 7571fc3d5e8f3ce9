"""Morality."""
