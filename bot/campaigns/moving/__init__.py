"""What a campaign's file carries besides its sheets, and how a large one travels."""
