"""Six lenses on a dilemma, and on what MAX itself proposes to do."""
