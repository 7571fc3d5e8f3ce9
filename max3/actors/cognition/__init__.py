"""Cognition."""
