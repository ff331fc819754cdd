"""Remember what follows from some tables and some sheets."""

from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from typing import Any, Generic, TypeVar

import msgspec

from rules.tables.rows import Tables

T = TypeVar("T")


class Memo(Generic[T]):
    """Keeps the `most` results that were used last. They are shared, so they must not be changed."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, Lock()
        # Each entry holds on to its tables, so that no others can come to have their id.
        self._known: OrderedDict[tuple[int, bytes], tuple[Tables[Any], T]] = OrderedDict()

    def of(self, tables: Tables[Any], data: object, work_out: Callable[[], T]) -> T:
        """Return what `work_out` does, which must depend on nothing but these very tables and `data`."""
        try:
            key = id(tables), msgspec.json.encode(data)
        except UnicodeError:  # Such text is refused, with a reason, when it comes to be stored.
            return work_out()
        with self._lock:
            known = self._known.pop(key, None)
        known = known or (tables, work_out())
        with self._lock:
            self._known[key] = known
            if len(self._known) > self._most:
                self._known.popitem(last=False)
        return known[1]
