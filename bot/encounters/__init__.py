"""Fights as they are played in channels: starting them, deciding who acts, and committing what happens."""
