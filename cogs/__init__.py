"""Slash commands and buttons. Every module outside `common` is an extension that the client loads."""

from rules import released

released.install()
