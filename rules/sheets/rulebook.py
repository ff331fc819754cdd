"""As much of a game as it takes to read and check a sheet."""

from collections.abc import Mapping
from typing import Any, ClassVar, Protocol

from rules.sheets.sheet import Sheet


class SheetRules(Protocol):
    """Every `rules.fight.system.System` is one of these, and describes these members."""

    sheet_type: ClassVar[type[Sheet]]
    orders: ClassVar[Mapping[str, tuple[str, ...]]]

    def suggest(self, tables: Any, sheet: Any, command: str, option: str) -> Mapping[str, str]: ...

    def check_sheet(self, tables: Any, sheet: Any) -> None: ...

    def reconcile(self, tables: Any, sheet: Any, before: Any | None) -> None: ...

    def counted_in(self, tables: Any, sheet: Any, item: str) -> str | None: ...
