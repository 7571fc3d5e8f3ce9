"""Parts of a turn that keep no actor of their own. They run in the orchestrator."""
