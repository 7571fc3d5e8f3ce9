"""The camera, and who and what is in front of it. Frames never leave this actor."""
