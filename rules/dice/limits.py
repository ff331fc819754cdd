"""What keeps any one roll quick, small, and within one message."""

MOST_CHARACTERS = 300
MOST_BRACKETS = 20
MOST_DICE = 1000
MOST_FACES = 1_000_000
MOST_REPEATS = 50
MOST_ROLLS = 10
LARGEST_TOTAL = 10**15

# For odds. A step is about a tenth of a microsecond: see `effort`.
MOST_STEPS = 10_000_000
MOST_TOTALS = 100_000
MOST_SORTED_FACES = 200
NEGLIGIBLE = 1e-9
"""Explosions are followed until the chance of any more is below this."""
