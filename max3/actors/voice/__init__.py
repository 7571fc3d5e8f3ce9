"""What MAX knows of each member's voice, and how it sounds to them. The engines run in the loop, not here."""
