"""The writes that add to a campaign's ledger and journal."""
