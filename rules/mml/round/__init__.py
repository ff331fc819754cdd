"""The round: who acts when, and taking each action."""
