"""What each released format wrote, by format and game. See tests/manual/freeze.py."""

from pathlib import Path

import pytest

FOLDERS = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*/*"))
every_frozen_game = pytest.mark.parametrize(
    "folder", FOLDERS, ids=[f"{f.parent.name}-{f.name}" for f in FOLDERS]
)
