"""The ways in: the command line, the Python client, and the resident process that they talk to."""
