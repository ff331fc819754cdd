"""The application around the rules: client, encounter manager, storage, delivery and narration."""

from rules import released

released.install()
