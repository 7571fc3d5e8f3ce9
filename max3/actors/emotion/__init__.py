"""What a text or a voice says of its speaker's feelings, and the register that a reply should take."""
