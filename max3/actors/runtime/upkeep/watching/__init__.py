"""How a hung actor, a dead one and an event that crashes one are noticed."""
