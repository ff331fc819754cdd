"""The numbers of each game, as TOML and CSV tables."""
