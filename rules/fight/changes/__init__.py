"""What changes a fighter and takes no turn: edits, conditions, harm and stand-ins."""
