"""The append-only event log. docs/log.md describes its format."""
