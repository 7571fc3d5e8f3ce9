"""Transcripts and notes."""
