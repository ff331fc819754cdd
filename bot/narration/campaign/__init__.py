"""The messages about campaigns and stored data."""
