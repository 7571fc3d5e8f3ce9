"""What goes when something is forgotten, unshared or old, and the erasing of it."""
