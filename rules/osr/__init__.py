"""Old-school house rules: a d20 against descending AC, turns by side, shields that matter, and firearms."""

from rules.osr.system import Osr

SYSTEM = Osr()
