"""The one way to a language model: which may have a call, how long it may take, and the record of it."""
