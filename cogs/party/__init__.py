"""The party and its goods: giving, buying, using and looting."""
