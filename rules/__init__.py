"""The games themselves. Nothing here knows of Discord, storage or time."""
