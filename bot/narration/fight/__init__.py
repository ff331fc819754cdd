"""The messages of a fight, from its lobby to its closing card."""
