"""The party, its goods and its shop, in words."""
