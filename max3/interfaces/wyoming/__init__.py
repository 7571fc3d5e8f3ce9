"""A Wyoming server, through which Home Assistant uses MAX for speech to text, conversation and speech."""
