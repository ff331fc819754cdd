"""Moving, attacking and defending."""
