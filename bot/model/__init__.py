"""Encounters, campaigns and characters, as the managers and the store both need them."""
