"""What MAX knows that it doesn't know, and how much each of those things is worth finding out."""
