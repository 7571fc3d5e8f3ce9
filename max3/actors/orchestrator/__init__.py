"""The one door to the managers: who is speaking, which manager answers, and what is erased."""
