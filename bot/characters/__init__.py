"""Lasting characters: finding, changing, importing and exporting them."""
