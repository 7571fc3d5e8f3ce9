"""Settings, paths and errors: what every other layer may import."""
