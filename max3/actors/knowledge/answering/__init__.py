"""Answer a question from the world graph. `question.answer` is the way in."""
