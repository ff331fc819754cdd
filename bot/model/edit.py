"""A person's edit of a sheet: what is asked for, and what is kept of it for the GM."""

from typing import Literal

from msgspec import Struct

Changes = dict[str, tuple[str, str]]
"""The old and the new text of each field that differs."""

How = Literal["set", "item", "file", "new"]
Verdict = Literal["made", "approved", "refused"]


class SetField(Struct, frozen=True, tag="set"):
    field: str
    value: str


class AddItem(Struct, frozen=True, tag="item"):
    item: str
    count: int


class FromFile(Struct, frozen=True, tag="file"):
    """A file's `rows`. `replaces` has the old text of each field that it changes, or None for a new one."""

    rows: dict[str, str]
    replaces: dict[str, str | None] = {}

    @classmethod
    def between(cls, old: dict[str, str], new: dict[str, str]) -> "FromFile":
        return cls(new, {path: old.get(path) for path in old | new if old.get(path) != new.get(path)})


Edit = SetField | AddItem | FromFile


class WaitingEdit(Struct, frozen=True):
    """An edit that a GM has yet to judge. With no `character`, it is a file that would make a new one."""

    id: str
    character: int | None
    name: str
    edit: Edit

    @property
    def how(self) -> How:
        if isinstance(self.edit, FromFile):
            return "new" if self.character is None else "file"
        return "set" if isinstance(self.edit, SetField) else "item"


class LoggedEdit(Struct, frozen=True, omit_defaults=True):
    """`more` counts the changes that were too many to keep."""

    name: str
    how: How
    changes: Changes
    more: int = 0
    verdict: Verdict = "made"
