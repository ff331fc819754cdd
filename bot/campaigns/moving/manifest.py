"""Which shelves and books a campaign's file carries. A new kind needs only a line here."""

from bot.campaigns.moving import checks
from bot.campaigns.moving.cargo import Cargo, Written
from bot.campaigns.moving.maps import Mapped
from bot.store import ledger, shelves

CARRIED: dict[str, Cargo] = {
    cargo.section: cargo
    for cargo in (
        Mapped(),
        Written("ledger", shelves.LEDGER, ledger.LINES_KEPT, checks.ledger_line),
    )
}
