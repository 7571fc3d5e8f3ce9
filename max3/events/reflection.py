"""Reflection's events."""
