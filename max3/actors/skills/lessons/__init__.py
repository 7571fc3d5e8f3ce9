"""Learning from a correction, and heeding it later. This runs in the orchestrator, on other managers' replies."""
