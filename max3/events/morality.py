"""Morality's events."""
