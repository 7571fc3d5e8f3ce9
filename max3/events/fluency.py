"""What came of a language model's work."""
