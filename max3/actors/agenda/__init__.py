"""Timers, alarms, reminders, messages and the household's lists."""
