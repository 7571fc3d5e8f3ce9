"""The spoken door: a client of the resident that holds the engines, so that sound never leaves its process."""
