"""The tables that fights started with, stored once by hash and shared in memory."""

import hashlib
from collections import OrderedDict
from typing import Any

from sqlalchemy import select

from bot.store.database import Database
from bot.store.documents import pack, unpack
from bot.store.schema import rule_tables
from rules.system import AnySystem
from rules.tables import Tables

_MOST_IN_MEMORY = 64


class RuleTables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: OrderedDict[str, Tables[Any]] = OrderedDict()

    async def keep(self, tables: Tables[Any]) -> str:
        """Store `tables` unless they are known to be stored, and return their hash."""
        if key := next((key for key, known in self._known.items() if known is tables), None):
            return key
        document = pack("tables", tables)
        key = hashlib.sha256(document).hexdigest()
        await self._database.write(self._database.upsert(rule_tables, hash=key, document=document))
        self._remember(key, tables)
        return key

    async def get(self, system: AnySystem, key: str) -> Tables[Any]:
        tables = self._known.get(key)
        if tables is None:
            rows = await self._database.read(select(rule_tables.c.document).where(rule_tables.c.hash == key))
            tables = unpack("tables", rows[0].document, system.tables_type)
        self._remember(key, tables)
        return tables

    def _remember(self, key: str, tables: Tables[Any]) -> None:
        self._known[key] = tables
        self._known.move_to_end(key)
        if len(self._known) > _MOST_IN_MEMORY:
            self._known.popitem(last=False)
