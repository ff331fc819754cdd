"""The application around the rules: client, encounter manager, storage, delivery and narration."""
