"""Slash commands and buttons. Every module here is an extension that the client loads by name."""
