"""The commands and buttons for lasting characters."""
