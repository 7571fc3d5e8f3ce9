"""The knowledge manager: it ingests sources and answers from the world graph."""
