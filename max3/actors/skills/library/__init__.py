"""The books that MAX has studied. This runs in the orchestrator, and is no actor."""
