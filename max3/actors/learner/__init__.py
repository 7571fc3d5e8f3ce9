"""The learner: it trains a net on the world graph in the background, and guesses with it."""
