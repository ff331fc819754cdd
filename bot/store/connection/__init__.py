"""Reaching SQLite or PostgreSQL: addresses, engines, the one writer, and migrating at the start."""
