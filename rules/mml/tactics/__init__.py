"""Choosing what to do: for the bot's fighters, and for a player's buttons."""
