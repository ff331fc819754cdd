"""What an import would do to a campaign."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from rules.fight.system import AnySystem
from rules.sheets import paths
from rules.tables import Tables, homebrew

Fate = Literal["added", "changed", "removed"]


class Difference(NamedTuple):
    """A row, a character or the settings. If changed, it has the old and new text of those fields."""

    subject: str
    fate: Fate
    fields: Mapping[str, tuple[str, str]] = {}


def between(subject: str, old: Mapping[str, str] | None, new: Mapping[str, str] | None) -> list[Difference]:
    """Return how one thing differs, if it does. None is a thing that is not there."""
    if old is None or new is None:
        return [Difference(subject, "added" if old is None else "removed")]
    changed = paths.differences(old, new)
    return [Difference(subject, "changed", changed)] if changed else []


def by_name(noun: str, old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Difference]:
    """Return which documents differ, such as maps, without saying how."""
    return [
        Difference(
            f"{noun} {getattr(document, 'name', key)}".strip(),
            "added" if key not in old else "changed" if key in new else "removed",
        )
        for key, document in {**old, **new}.items()
        if old.get(key) != new.get(key)
    ]


def in_tables(system: AnySystem, before: Tables[Any], after: Tables[Any]) -> list[Difference]:
    found = []
    for table, name in homebrew.table_names(system).items():
        old, new = getattr(before, table), getattr(after, table)
        for key in old | new:
            if old.get(key) != new.get(key):
                was, now = (
                    homebrew.cells(system, table, rows[key]) if key in rows else None for rows in (old, new)
                )
                found += between(f"{key} in {name}", was, now)
    return found
