"""What belongs to a person on every server: their macros, and their right to their own data."""
