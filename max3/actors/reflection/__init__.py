"""MAX's own state, its rest, its journal and its dreams, and the lessons that it takes from corrections."""
