"""Phrases that MML's tellers share."""

from bot.narration.story import Story
from bot.narration.text import faces, number, plain, rolled, signed, terms
from rules.chance import Chance
from rules.mml.grades import Grade, Level, thresholds
from rules.mml.tables import Tables
from rules.rolls import Roll

LEVELS = {
    Level.MINOR: "minor wound",
    Level.MAJOR: "major wound",
    Level.DISABLING: "disabling wound",
    Level.MORTAL: "mortal wound",
}
VERDICTS = {
    Grade.CRITICAL: "critical success",
    Grade.SUCCESS: "success",
    Grade.FAILURE: "failure",
    Grade.FUMBLE: "critical failure",
}


def tables_of(story: Story) -> Tables:
    tables = story.encounter.tables
    assert isinstance(tables, Tables)
    return tables


def thing(story: Story, key: str) -> str:
    return plain(story.voice.thing(story.encounter.scene(), key).lower())


def varied(options: tuple[str, ...], roll: Roll) -> str:
    """Choose a wording by the dice, so that a retelling is the same."""
    return options[roll.total % len(options)]


def against(story: Story, who: str, roll: Roll, chance: Chance) -> str:
    called = f", {signed(chance.modifiers['called'])} called" if "called" in chance.modifiers else ""
    return story.figures(who, f" ({rolled(roll)} against {number(chance.total)}{called})")


def skill_detail(story: Story, who: str, skill: str, roll: Roll, chance: Chance, grade: Grade) -> None:
    critical, _ = thresholds(chance.total)
    story.detail(
        who, f"{skill}: {faces(roll)} against {terms(chance)}, critical on {critical}: {VERDICTS[grade]}"
    )
