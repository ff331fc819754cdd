"""What a campaign keeps besides its characters, maps and fights. A new kind needs only a line here."""

from typing import Any

from bot.model.edit import LoggedEdit, WaitingEdit
from bot.model.encounter_draft import EncounterDraft, OpenDraft
from bot.model.journal import JournalEntry
from bot.model.own_adventure import OwnAdventure
from bot.model.party import LedgerLine, Party, Spoils
from bot.store.shelves.book import Book, Line
from bot.store.shelves.shelf import Kept, Shelf
from rules.goods.trade import Shop
from rules.random_tables.table import RandomTable
from rules.sheets.downtime import Downtime

__all__ = ["Book", "Kept", "Line", "Shelf"]

DRAFTS = Shelf("encounter-draft", EncounterDraft)
OPEN_DRAFTS = Shelf("open-draft", OpenDraft)
DOWNTIME = Shelf("downtime", Downtime)
PARTY = Shelf("party", Party)
SPOILS = Shelf("spoils", Spoils)
SHOP = Shelf("shop", Shop)
TABLES = Shelf("random-table", RandomTable)
OWN_ADVENTURES = Shelf("own-adventure", OwnAdventure)
LEDGER = Book("ledger", LedgerLine)
JOURNAL = Book("journal", JournalEntry)
EDIT_LOG = Book("edit-log", LoggedEdit)
WAITING_EDITS = Book("waiting-edits", WaitingEdit)

SHAPES: dict[str, type[Any]] = {
    kept.kind: kept.shape for kept in list(globals().values()) if isinstance(kept, Shelf | Book)
}
