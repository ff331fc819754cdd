"""The games themselves. Nothing here knows of Discord, storage or time."""

from rules import released

released.install()
