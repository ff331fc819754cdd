"""What a campaign's file carries besides its sheets: maps, shelves and books."""
