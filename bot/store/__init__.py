"""Storage: the only code that speaks SQL."""
