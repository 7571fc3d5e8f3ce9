"""A statement becomes facts (`keeping`), which may replace older ones (`revising`) or put an end to them (`ending`)."""
