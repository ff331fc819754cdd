"""A sheet has one owner: an encounter claims a character as it joins, and writes it back as it leaves."""

from sqlalchemy import select

from bot.encounters.encounter import Encounter
from bot.store.database import Database, Write
from bot.store.documents import pack, unpack
from bot.store.schema import characters
from rules.refusal import Refusal
from rules.state import Sheet


def held(encounter: Encounter) -> frozenset[int]:
    """Return the stored characters whose true sheet is in this encounter."""
    present = () if encounter.fight.outcome else encounter.fight.present()
    return frozenset(fighter.character for fighter in present if fighter.character is not None)


async def claim(database: Database, encounter: Encounter, character: int, sheet: Sheet) -> Write:
    """Return the write that claims a character, if the stored sheet is still the one brought in."""
    rows = await database.read(
        select(*characters.c["sheet", "revision", "claimed_by"]).where(characters.c.id == character)
    )
    taken = Refusal(f"{sheet.name} is in another fight. Leave that one first, with /encounter leave.")
    if rows and rows[0].claimed_by is not None:
        raise taken
    if not rows or unpack("sheet", rows[0].sheet, encounter.system.sheet_type) != sheet:
        raise Refusal(f"The sheet of {sheet.name} has changed since. Bring it in with /encounter join.")
    unchanged = (
        characters.c.id == character,
        characters.c.revision == rows[0].revision,
        characters.c.claimed_by.is_(None),
    )
    return Write(
        characters.update()
        .where(*unchanged)
        .values(claimed_by=encounter.id, revision=characters.c.revision + 1),
        otherwise=taken,
    )


def release(encounter: Encounter, character: int, sheet: Sheet | None) -> Write:
    """Return the write that gives a character up. With no `sheet`, its joining was undone."""
    values = {"claimed_by": None, "revision": characters.c.revision + 1} | (
        {"sheet": pack("sheet", sheet)} if sheet else {}
    )
    return Write(
        characters.update()
        .where(characters.c.id == character, characters.c.claimed_by == encounter.id)
        .values(values)
    )


async def changes(database: Database, encounter: Encounter, brought: dict[int, Sheet]) -> list[Write]:
    """Return the writes that bring the claims in line with who is now in the fight.

    `brought` has the sheets of newcomers as they were before the rules touched them.
    """
    now = held(encounter)
    if now == encounter.claims:
        return []
    sheets = {fighter.character: fighter.sheet for fighter in encounter.fight.fighters.values()}
    writes = [
        await claim(database, encounter, key, brought.get(key) or sheets[key])
        for key in now - encounter.claims
    ]
    return writes + [release(encounter, key, sheets.get(key)) for key in encounter.claims - now]
