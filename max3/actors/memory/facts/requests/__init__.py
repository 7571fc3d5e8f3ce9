"""Requests about memory itself: to forget, share, correct or review. They start in `routing`."""
