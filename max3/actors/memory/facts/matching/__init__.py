"""Whether a fact answers a question: by `rules` or, where they find nothing, by the `nearest` in meaning."""
