"""Drawing that belongs to no one game."""
