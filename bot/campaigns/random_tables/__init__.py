"""A campaign's random tables, and the files that they come from."""
