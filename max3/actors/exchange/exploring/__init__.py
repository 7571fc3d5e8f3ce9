"""What the graph explorer is shown. Knowledge and memory each give their part in these terms."""
