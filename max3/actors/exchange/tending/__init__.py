"""Looking after what MAX holds without talking to it: each act names its object by ID, so none can be misread."""
