"""What each released format and migration wrote. See tests/manual/freeze.py."""

from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[1] / "fixtures"

IN_THE_CAMPAIGN = [
    ("party", {}, "80 coins"),
    ("shop list", {}, "Relic"),
    ("journal", {}, "He is the mayor"),
    ("campaign edits", {}, "999"),
    ("npc show", {"name": "Grik"}, "Grik"),
    ("map list", {}, "tower"),
    ("table show", {"name": "Omens"}, "A comet"),
    ("adventure list", {}, "The Well"),
    ("encounter prepare", {"name": "Toll"}, "Grik"),
]
"""A GM's commands, and what each must show of a frozen campaign with something of every kind."""


def _every(pattern):
    folders = sorted(path.parent for path in FIXTURES.glob(pattern))
    return pytest.mark.parametrize(
        "folder", folders, ids=["-".join(f.relative_to(FIXTURES).parts) for f in folders]
    )


every_frozen_game = _every("format-*/*/paused.sqlite")
every_frozen_campaign = _every("migration-*/campaign.sqlite")
every_frozen_adventure = _every("migration-*/*/adventures.sqlite")
