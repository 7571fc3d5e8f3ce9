"""What managers exchange, since none may import another: a finished net, acts on a memory, views of the graph."""
