"""What every game's character sheet shares, and how people read and change its fields."""
