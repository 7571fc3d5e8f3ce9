"""What a language model is used for. It runs in the orchestrator, calls the router, and trusts none of the output."""
