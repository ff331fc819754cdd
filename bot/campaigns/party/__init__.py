"""A campaign's party: its purse and stash, the shop, and the spoils of its fights."""
