"""Cognition's events."""
