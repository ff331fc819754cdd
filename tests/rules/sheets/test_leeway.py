"""What a sheet takes although it is past a limit, or is not written as the rules would write it."""

from typing import Literal

import pytest
from msgspec import Struct
from msgspec.structs import replace

from rules.refusal import Refusal
from rules.registry import SYSTEMS
from rules.sheets import fields, items, paths

MML = SYSTEMS["mml"]
DWARF = MML.tables.templates["dwarf"].sheet


def test_arrows_can_be_set_before_there_is_a_bow():
    sheet = fields.assign(MML, MML.tables, DWARF, "arrows", "12")
    assert paths.flatten(sheet)[MML.counted_in(MML.tables, DWARF, "arrows")] == "12"


def test_a_choice_of_numbers_takes_a_spreadsheets_notation():
    class Grip(Struct):
        hands: Literal[1, 2]

    assert paths.build(Grip, {"hands": "2E+00"}).hands == 2


def test_a_sheet_with_too_many_items_can_shrink_but_not_grow():
    hoarder = replace(DWARF, items={f"gem {n}": 1 for n in range(510)})
    assert len(items.added(MML, MML.tables, hoarder, "gem 7", -1).items) == 509
    assert len(fields.assign(MML, MML.tables, hoarder, "items.gem 7", "-").items) == 509
    with pytest.raises(Refusal, match="at most 500"):
        items.added(MML, MML.tables, hoarder, "rope", 1)
