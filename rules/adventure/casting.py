"""Ready-made characters for those who come without one."""

from rules.adventure.stage import Stage


def next_ready_made(stage: Stage) -> str:
    """Return the id of the first ready-made character that the party lacks."""
    taken, characters = {hero.sheet.name for hero in stage.progress.heroes}, stage.tables.characters
    return min(characters, key=lambda key: characters[key].sheet.name in taken)
