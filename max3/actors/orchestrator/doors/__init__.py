"""Requests that are no turn. Each door is an attribute of the orchestrator, which is how a `peer` reaches it."""
