"""Timers, reminders and messages."""
