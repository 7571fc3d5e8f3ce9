"""What stays on MAX's mind."""
