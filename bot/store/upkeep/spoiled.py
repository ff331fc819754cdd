"""Find the stored documents that do not read back as they are."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, Row, Table, inspect, select

from bot.model.adventure import state_type
from bot.model.encounter import Setup, entry_type
from bot.model.npc import Profile
from bot.store import maps, schema
from bot.store.campaigns import StoredSettings, table_type
from bot.store.formats import gate
from bot.store.formats.documents import unpack
from bot.store.shelves import SHAPES, book, shelf
from rules.adventure.script import Adventure
from rules.refusal import Refusal
from rules.registry import DEFAULT_SYSTEM, SYSTEMS
from rules.tables.homebrew import row_types

_ROWS_AT_A_TIME = 100


class Spoiled(NamedTuple):
    """A document and its fault. One that is `mendable` has only numbers past their bounds."""

    what: str
    fault: str
    mendable: bool = False


def find(connection: Connection) -> Iterator[Spoiled]:
    """Yield the spoiled documents of characters, NPCs, campaigns, maps, fights and adventures."""
    for search in (_in_characters, _in_npcs, _in_campaigns, _on_shelves, _in_maps, _in_fights, _in_runs):
        yield from search(connection)


def _rows(connection: Connection, table: Table) -> Iterable[Row[*tuple[Any, ...]]]:
    """Return a table's rows. A database that has yet to be migrated may lack it."""
    if not inspect(connection).has_table(table.name):
        return ()
    return connection.execute(select(table).execution_options(yield_per=_ROWS_AT_A_TIME))


def _in_characters(connection: Connection) -> Iterator[Spoiled]:
    for row in _rows(connection, schema.characters):
        if row.system in SYSTEMS:
            yield from _faults(f"character {row.id}", "sheet", row.sheet, SYSTEMS[row.system].sheet_type)
        else:
            yield Spoiled(f"character {row.id}", f"There is no game called “{row.system}”")


def _in_npcs(connection: Connection) -> Iterator[Spoiled]:
    for row in _rows(connection, schema.npcs):
        yield from _faults(f"the profile of NPC {row.id}", "profile", row.profile, Profile)


def _in_campaigns(connection: Connection) -> Iterator[Spoiled]:
    games = {}
    for row in _rows(connection, schema.campaigns):
        faults = list(_faults(f"the settings of campaign {row.id}", "settings", row.document, StoredSettings))
        yield from faults
        if all(fault.mendable for fault in faults):
            games[row.id] = gate.read("settings", row.document, StoredSettings).system
    for row in _rows(connection, schema.homebrew):
        shape = row_types(SYSTEMS.get(games.get(row.campaign_id, ""), DEFAULT_SYSTEM)).get(row.name, object)
        what = f"the {row.name} of campaign {row.campaign_id}"
        yield from _faults(what, "homebrew", row.document, table_type(shape))


def _on_shelves(connection: Connection) -> Iterator[Spoiled]:
    for table, describe in (
        (schema.campaign_documents, shelf.describe),
        (schema.campaign_lines, book.describe),
    ):
        for row in _rows(connection, table):
            yield from _faults(describe(row), row.kind, row.document, SHAPES.get(row.kind, object))


def _in_maps(connection: Connection) -> Iterator[Spoiled]:
    for row in _rows(connection, schema.maps):
        yield from _faults(f"the map {row.hash[:12]}", "map", row.document, maps.StoredMap)
    for row in _rows(connection, schema.map_pictures):
        if maps.hash_of(row.content) != row.hash:
            yield Spoiled(f"the map picture {row.hash[:12]}", "Its bytes are not those that were stored")


def _in_fights(connection: Connection) -> Iterator[Spoiled]:
    for row in _rows(connection, schema.rule_tables):
        yield from _faults(f"the tables {row.hash[:12]}", "tables", row.document, dict[str, Any])
    systems = {}
    for row in _rows(connection, schema.encounters):
        yield from _faults(f"fight {row.id}", "setup", row.setup, Setup)
        if row.system in SYSTEMS:
            systems[row.id] = SYSTEMS[row.system]
        else:
            yield Spoiled(f"fight {row.id}", f"There is no game called “{row.system}”")
    for row in _rows(connection, schema.log):
        if system := systems.get(row.encounter_id):
            what = f"step {row.revision} of fight {row.encounter_id}"
            yield from _faults(what, "entry", row.entry, entry_type(system))
            if row.state is not None:
                yield from _faults(what, "fight", row.state, system.fight_type)


def _in_runs(connection: Connection) -> Iterator[Spoiled]:
    for row in _rows(connection, schema.adventure_scripts):
        yield from _faults(f"the text of adventure {row.run_id}", "adventure", row.script, Adventure)
    for row in _rows(connection, schema.adventures):
        what = f"adventure {row.id}"
        if row.system in SYSTEMS:
            yield from _faults(what, "adventure-run", row.state, state_type(SYSTEMS[row.system]))
        else:
            yield Spoiled(what, f"There is no game called “{row.system}”")


def _faults(what: str, kind: str, document: bytes, shape: type[Any]) -> Iterator[Spoiled]:
    try:
        unpack(kind, document, shape)
    except (msgspec.DecodeError, UnicodeError, Refusal) as fault:
        try:
            gate.read(kind, document, shape)
        except (gate.Unreadable, Refusal) as lasting:
            yield Spoiled(what, str(lasting))
        else:
            yield Spoiled(what, str(fault), mendable=True)
