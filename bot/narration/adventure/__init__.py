"""An adventure's lobby, scenes and ending, as messages."""
