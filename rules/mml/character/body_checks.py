"""Refuse a body that blows could not land on."""

from collections import Counter
from typing import get_args

from rules import names
from rules.mml.body_plan import BodyPlan
from rules.mml.body_tables import HUMANOID, ZONES, Column
from rules.mml.tables import Tables
from rules.tables import TableFault
from rules.tables.validation import refuse_row, unknown

_NAMING_PARTS = ("head", "trunk", "arms", "legs", "wings", "expendable")


def check_bodies(tables: Tables) -> None:
    """A new body may have no positions yet, since tables are imported one at a time. No sheet can have it."""
    for key in tables.bodies:
        plan = tables.plans[key, False]
        for column in _NAMING_PARTS:
            named = getattr(plan.row, column) or ()
            refuse_row("bodies", key, unknown(column, named, tables.parts))
        if len(plan.row.arms) > 2:
            raise TableFault("bodies", key, "arms", "give two at most: the weapon arm, then the shield arm.")
        if plan.positions or key == HUMANOID:
            _check_positions(plan)


def _check_positions(plan: BodyPlan) -> None:
    on_body = [key for key, row in plan.positions.items() if row.part]
    for key, row in plan.positions.items():
        refuse_row("positions", key, unknown("adjacent", row.adjacent, on_body))
        if row.part and not row.zone:
            raise TableFault("positions", key, "zone", f"choose {names.listed(ZONES, 'or')}.")
    for column in get_args(Column):
        if column == "a" or any(row.rolls(column) for row in plan.positions.values()):
            _check_column(plan, column)


def _check_column(plan: BodyPlan, column: Column) -> None:
    first = next(iter(plan.positions), "1")
    if not any(row.part and row.rolls(column) for row in plan.positions.values()):
        raise TableFault("positions", first, column, "no roll strikes the body. Give some rows a part.")
    covered: Counter[int] = Counter()
    for key, row in plan.positions.items():
        covered.update(row.rolls(column))
        if twice := [roll for roll in row.rolls(column) if covered[roll] > 1]:
            raise TableFault("positions", key, column, f"another row also has the roll {twice[0]}.")
    if gaps := [roll for roll in range(1, 101) if roll not in covered]:
        before = (key for key, row in plan.positions.items() if gaps[0] - 1 in row.rolls(column))
        cause = f"no row has the roll {gaps[0]}. Cover 01 to 00."
        raise TableFault("positions", next(before, first), column, cause)
