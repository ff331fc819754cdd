"""Hold what a file brings to the limits that play keeps to by itself."""

import re
from collections.abc import Sequence

from bot.model.party import LedgerLine
from rules.fight.spoils import Prisoner
from rules.refusal import Refusal

_LONGEST_LABEL = 200
_PRISONERS_ID = re.compile(r"[\w.-]{1,60}")
_MOST_MOVED = 10**15


def ledger_line(line: LedgerLine) -> None:
    for transfer in line.transfers:
        bundle = transfer.bundle
        _labels(transfer.giver.name, transfer.taker.name, *bundle.goods)
        if not all(0 <= count <= _MOST_MOVED for count in (bundle.coins, *bundle.goods.values())):
            raise Refusal(f"Coins and goods are counted from 0 to {_MOST_MOVED:,}.")
    _labels(line.reason)


def prisoners(held: Sequence[Prisoner]) -> None:
    for prisoner in held:
        _labels(prisoner.name, prisoner.ally)
        if not (prisoner.name.strip() and _PRISONERS_ID.fullmatch(prisoner.id)):
            raise Refusal("Each prisoner needs a name, and an id as /campaign export gives it.")
    if len({prisoner.id for prisoner in held}) < len(held):
        raise Refusal("Two prisoners have the same id. Change one.")


def _labels(*labels: str) -> None:
    for label in labels:
        if len(label) > _LONGEST_LABEL:
            raise Refusal(f"“{label[:20]}…” is over {_LONGEST_LABEL} characters. Shorten it.")
