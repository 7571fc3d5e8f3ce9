"""The parts of the Python client, such as `Resident().learner`. Each talks to its namesake in `handlers`."""
