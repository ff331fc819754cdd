"""Encounters that a GM prepares in private, and opens later."""
