"""`max3 llm serve`: vLLM under a small supervisor. Neither is the resident's child, so both outlast `max3 down`."""
