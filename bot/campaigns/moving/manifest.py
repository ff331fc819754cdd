"""Which shelves and books a campaign's file carries. A new kind needs only a line here."""

from bot.campaigns.journal import MOST_NOTES_EACH
from bot.campaigns.maps import id_of
from bot.campaigns.moving import checks
from bot.campaigns.moving.cargo import BookCargo, Cargo, ShelfCargo
from bot.campaigns.moving.maps import MapCargo
from bot.characters.edits import MOST_LOGGED_EACH, MOST_WAITING, MOST_WAITING_EACH
from bot.model.encounter_draft import MOST_DRAFTS
from bot.model.own_adventure import MOST_ADVENTURES
from bot.store import shelves
from bot.store.books.journal import AUTOMATIC_KEPT
from bot.store.books.ledger import LINES_KEPT
from rules.random_tables.table import MOST_TABLES

CARRIED: dict[str, Cargo] = {
    "maps": MapCargo(),
    "drafts": ShelfCargo(shelves.DRAFTS, MOST_DRAFTS, checks.draft, key=lambda draft: id_of(draft.name)),
    "random_tables": ShelfCargo(
        shelves.TABLES,
        MOST_TABLES,
        checks.random_table,
        key=lambda table: table.name,
        together=checks.random_tables,
    ),
    "adventures": ShelfCargo(
        shelves.OWN_ADVENTURES,
        MOST_ADVENTURES,
        checks.adventure,
        key=lambda own: own.name,
        together=checks.adventures,
    ),
    "downtime": ShelfCargo(shelves.DOWNTIME, 1, checks.downtime, key=lambda _: ""),
    "ledger": BookCargo(shelves.LEDGER, checks.ledger_line, most=LINES_KEPT),
    "journal": BookCargo(
        shelves.JOURNAL, checks.journal_entry, each=MOST_NOTES_EACH, by_the_bot=AUTOMATIC_KEPT
    ),
    "edit_log": BookCargo(shelves.EDIT_LOG, checks.logged_edit, each=MOST_LOGGED_EACH),
    "waiting_edits": BookCargo(
        shelves.WAITING_EDITS, checks.waiting_edit, most=MOST_WAITING, each=MOST_WAITING_EACH
    ),
}
"""By the name of its section in the file. The party and the shop have a section of their own."""

LEFT_BEHIND = {
    shelves.SPOILS: "They belong to a fight, and fights stay in their channels.",
    shelves.OPEN_DRAFTS: "It says only where a GM's next command goes.",
}
