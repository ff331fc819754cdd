"""Adventures: those that can be played, and those under way."""
