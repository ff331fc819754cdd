"""A character outside the round: creation, checks, rest and growth."""
