"""Each person's saved rolls."""

from sqlalchemy import bindparam, func, literal, select

from bot.store.connection.database import Database, Write
from bot.store.schema import macros

_OF_USER = select(macros.c.name, macros.c.dice).where(macros.c.user_id == bindparam("user_id"))


async def load(database: Database, user_id: int) -> dict[str, str]:
    """Return a person's rolls by name, in alphabetical order."""
    rows = await database.read(_OF_USER, user_id=user_id)
    return {row.name: row.dice for row in sorted(rows, key=lambda row: row.name.casefold())}


def remove(user_id: int, name: str) -> Write:
    return Write(macros.delete().where(macros.c.user_id == user_id, macros.c.name == name))


def add(user_id: int, name: str, dice: str, *, most: int, otherwise: Exception) -> Write:
    """Return a write that adds a macro, unless the person has `most` already."""
    held = select(func.count()).where(macros.c.user_id == user_id).scalar_subquery()
    row = select(literal(user_id, macros.c.user_id.type), literal(name), literal(dice)).where(held < most)
    return Write(macros.insert().from_select(["user_id", "name", "dice"], row), otherwise=otherwise)
