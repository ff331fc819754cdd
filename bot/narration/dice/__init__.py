"""The messages about rolls, odds and macros."""
