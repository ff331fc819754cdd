"""The commands and buttons with which a GM runs a campaign, and a person their data."""
