"""What the orchestrator does while nobody waits."""
