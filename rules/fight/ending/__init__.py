"""What a finished fight leaves: experience, marks, loot and prisoners."""
