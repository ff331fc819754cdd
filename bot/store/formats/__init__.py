"""Stored documents: their format, and the gate that each passes on its way in and out."""
