"""Who lives here, and who may be at work beside whom."""
