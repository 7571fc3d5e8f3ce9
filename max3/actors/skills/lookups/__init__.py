"""Online lookups as members and curiosity meet them. It runs in the orchestrator, and the fetcher does the sending."""
