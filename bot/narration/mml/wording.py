"""Phrases that MML's tellers share."""

from bot.narration.story import Story
from bot.narration.text import counted, faces, number, plain, rolled, signed, terms
from rules.chance import Chance
from rules.dice.game_dice import Roll
from rules.mml.grades import Grade, Level, thresholds
from rules.mml.spell_tables import ROUNDS_IN
from rules.mml.tables import Tables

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
_LONGEST_BAR = 8


def tables_of(story: Story) -> Tables:
    tables = story.encounter.tables
    assert isinstance(tables, Tables)
    return tables


def thing(story: Story, key: str) -> str:
    return plain(story.voice.thing(story.encounter.scene(), key).lower())


def spell_name(story: Story, caster: str, spell: str) -> str:
    """Return the name of a spell still being cast, or "a spell" if its caster is a secret foe."""
    return story.figures(caster, plain(tables_of(story).spells[spell].name), "a spell")


def knows_everyone(story: Story) -> bool:
    """Return whether the reader may see dice in an event that does not say whose they are."""
    return all(map(story.knows, story.encounter.fight.fighters))


def progress(done: int, needed: int) -> str:
    return "▰" * done + "▱" * (needed - done) if needed <= _LONGEST_BAR else f"({done} of {needed})"


def span(rounds: int) -> str:
    """Say a length of time in its largest unit, to the nearest whole one."""
    for unit in ("hours", "minutes"):
        if rounds >= 2 * ROUNDS_IN[unit] or rounds == ROUNDS_IN[unit]:
            return counted(round(rounds / ROUNDS_IN[unit]), unit[:-1])
    return counted(rounds, "round")


def varied(options: tuple[str, ...], roll: Roll) -> str:
    """Return one of the wordings, picked by the roll, so that the same event always reads the same."""
    return options[roll.total % len(options)]


def against(story: Story, who: str, roll: Roll, chance: Chance) -> str:
    called = f", {signed(chance.modifiers['called'])} called" if "called" in chance.modifiers else ""
    return story.figures(who, f" ({rolled(roll)} against {number(chance.total)}{called})")


def skill_detail(
    story: Story, who: str, skill: str, roll: Roll, chance: Chance, grade: Grade, keen: int = 0
) -> None:
    critical, _ = thresholds(chance.total, keen)
    story.detail(
        who, f"{skill}: {faces(roll)} against {terms(chance)}, critical on {critical}: {VERDICTS[grade]}"
    )
