"""Random tables: reading them as people write them, and rolling on them."""
