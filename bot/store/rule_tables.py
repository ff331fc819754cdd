"""The tables that fights started with, stored once by hash and shared in memory."""

import hashlib
from collections import OrderedDict
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import false, select

from bot.store import maps
from bot.store.connection.database import Database, Write
from bot.store.formats import gate
from bot.store.schema import encounters, rule_tables
from rules.fight.system import AnySystem
from rules.tables import Tables
from rules.tables.rows import completed

_MOST_IN_MEMORY = 64


class _Known(NamedTuple):
    tables: Tables[Any]
    document: bytes


class RuleTables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: OrderedDict[str, _Known] = OrderedDict()
        # Updating nothing still locks the row, against a `drop_unused` in another process.
        self._store = database.insert(rule_tables).on_conflict_do_update(
            index_elements=[rule_tables.c.hash], set_={"document": rule_tables.c.document}, where=false()
        )

    def hash_of(self, tables: Tables[Any]) -> str:
        known = self._as_known(tables)
        key = next((key for key, other in self._known.items() if other is known), None)
        key = key or hashlib.sha256(known.document).hexdigest()
        self._remember(key, known)
        return key

    def storing(self, key: str, tables: Tables[Any]) -> Write:
        """Return a write that stores `tables` if need be, for the transaction that opens a fight."""
        return Write(self._store, {"hash": key, "document": self._as_known(tables).document})

    async def get(self, system: AnySystem, key: str) -> Tables[Any]:
        known = self._known.get(key)
        if known is None:
            rows = await self._database.read(select(rule_tables.c.document).where(rule_tables.c.hash == key))
            stored = gate.read("tables", rows[0].document, dict[str, Any], system.id)
            try:
                known = _Known(completed(stored, system.tables), rows[0].document)
            except msgspec.ValidationError as fault:
                raise gate.Unreadable(str(fault)) from None
        self._remember(key, known)
        return known.tables

    async def drop_unused(self) -> None:
        """Delete the tables that no stored fight uses, with their homebrew and their maps' pictures."""
        unused = rule_tables.c.hash.not_in(select(encounters.c.tables_hash).distinct())
        await self._database.write(Write(rule_tables.delete().where(unused)), *maps.sweeping())

    def _as_known(self, tables: Tables[Any]) -> _Known:
        known = next((known for known in self._known.values() if known.tables is tables), None)
        return known or _Known(tables, gate.checked("tables", tables, type(tables)))

    def _remember(self, key: str, known: _Known) -> None:
        self._known[key] = known
        self._known.move_to_end(key)
        if len(self._known) > _MOST_IN_MEMORY:
            self._known.popitem(last=False)
