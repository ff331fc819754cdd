"""Slips that mypy must report."""

import re
import subprocess
import sys
from pathlib import Path

SOUND = """\
from rules.fight.conditions import PRONE, ConditionName
from rules.fight.system import AnyScene
from rules.mml.state import Fighter, Scene
def rule(mml: Scene, fighter: Fighter, typed: str) -> None:
    scene: AnyScene = mml
    scene.afflict(fighter, ConditionName(typed))
    print(scene.fight.round, PRONE in fighter.conditions)
"""
SLIPS = [
    "scene.fight.rounnd",
    "scene.tables.fooes",
    'scene.afflict(fighter, "porne")',
    'scene.lift(fighter, "porne")',
    '"porne" in fighter.conditions',
    'fighter.conditions["porne"]',
    'fighter.conditions.get("porne")',
    'fighter.conditions.pop("porne")',
    'fighter.conditions.pop("porne", None)',
    'scene.withdraw(fighter, "yeilded")',
    'scene.ask([fighter], "trun")',
]


def test_mypy_reports_each_slip_and_nothing_else(tmp_path):
    snippet = tmp_path / "slips.py"
    snippet.write_text(SOUND + "".join(f"    {slip}\n" for slip in SLIPS))
    mypy = [sys.executable, "-m", "mypy", str(snippet)]
    report = subprocess.run(mypy, cwd=Path(__file__).parents[1], capture_output=True, text=True).stdout
    lines = snippet.read_text().splitlines()
    reported = {lines[int(number) - 1].strip() for number in re.findall(r"slips\.py:(\d+): error", report)}
    assert reported == set(SLIPS), report
