"""How a turn finds its answer. `dialogue.py` has the order in which it is offered to the parts."""
