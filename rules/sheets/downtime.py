"""Days of training and study, which several characters can spend side by side."""

from typing import Annotated

from msgspec import Meta, Struct, field

_Minutes = Annotated[int, Meta(ge=0)]


class Downtime(Struct, frozen=True, omit_defaults=True):
    """A stretch that began at the minute `start` of the clock, and the minutes that each has `spent` of it.

    It is as long as the most that anyone has spent. It is over once anything else moves the clock.
    """

    start: _Minutes = 0
    spent: dict[str, _Minutes] = field(default_factory=dict)

    @property
    def end(self) -> int:
        return self.start + max(self.spent.values(), default=0)

    def as_of(self, now: int) -> "Downtime":
        """Return this stretch if the clock is still at its end, or else a new one."""
        return self if now == self.end else Downtime(now)

    def spending(self, who: str, minutes: int) -> "Downtime":
        """Return the stretch after one character has spent more of it."""
        return Downtime(self.start, self.spent | {who: self.spent.get(who, 0) + minutes})
