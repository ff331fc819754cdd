"""The messages about lasting characters."""
