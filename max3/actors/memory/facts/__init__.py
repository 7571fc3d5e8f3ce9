"""What members say about their own lives: learning it, answering from it, sharing it and forgetting it."""
