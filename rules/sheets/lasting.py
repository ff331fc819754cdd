"""Conditions that stay on a sheet between fights, and run out on the campaign's clock.

A time is a number of minutes since the campaign began. Whoever moves the clock calls `run_out`.
"""

from msgspec.structs import replace

from rules.refusal import Refusal
from rules.sheets.sheet import MOST_CONDITIONS, LastingCondition, Sheet


def later(now: int, hours: float) -> int:
    """Return the time that is some hours after `now`."""
    return now + round(60 * hours)


def give(sheet: Sheet, name: str, until: int | None = None, amount: int = 0) -> None:
    """Put a condition on a sheet, in place of any of that name. With no `until`, it lasts until lifted."""
    if name not in sheet.conditions and len(sheet.conditions) >= MOST_CONDITIONS:
        raise Refusal(f"{sheet.name} has {MOST_CONDITIONS} conditions, which is the most. Lift one first.")
    sheet.conditions[name] = LastingCondition(until, amount)


def overdue(sheet: Sheet, now: int) -> list[str]:
    """Return the conditions whose time is up."""
    return [name for name, held in sheet.conditions.items() if held.until is not None and held.until <= now]


def run_out(sheet: Sheet, now: int) -> list[str]:
    """Take off the conditions whose time is up, and return their names."""
    ended = overdue(sheet, now)
    for name in ended:
        del sheet.conditions[name]
    return ended


def as_known(sheet: Sheet) -> Sheet:
    """Return a sheet without its quiet conditions, to read only. With none, that is `sheet` itself."""
    known = {name: held for name, held in sheet.conditions.items() if not held.quiet}
    return sheet if len(known) == len(sheet.conditions) else replace(sheet, conditions=known)


def keep_secrets(edited: Sheet, before: Sheet | None) -> None:
    """Give an edited sheet the quiet conditions that it had `before`. No edit adds or removes one."""
    secrets = {name: held for name, held in before.conditions.items() if held.quiet} if before else {}
    edited.conditions = secrets | {
        name: replace(held, quiet=False)
        for name, held in edited.conditions.items()
        if not (held.quiet and name in secrets)
    }
