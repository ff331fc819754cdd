"""A campaign's own rows, laid over the tables that ship."""

from collections.abc import Mapping
from functools import cache
from typing import Any, get_args

import msgspec

from rules.system import AnySystem
from rules.tables import Row, Tables

Homebrew = Mapping[str, Mapping[str, Row]]
"""By table, the rows that a campaign has changed or added. The rest follow each release."""


@cache
def row_types(system: AnySystem) -> dict[str, type[Row]]:
    """Return the shape of a row in each of a system's tables."""
    return {table.name: get_args(table.type)[1] for table in msgspec.structs.fields(system.tables_type)}


def laid_over(system: AnySystem, homebrew: Homebrew) -> Tables[Any]:
    changed = {name: {**getattr(system.tables, name), **rows} for name, rows in homebrew.items() if rows}
    tables: Tables[Any] = msgspec.structs.replace(system.tables, **changed) if changed else system.tables
    return tables
