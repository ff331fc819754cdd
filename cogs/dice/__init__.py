"""The commands and buttons that only roll dice."""
