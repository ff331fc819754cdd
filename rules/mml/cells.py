"""The kinds of value that several tables hold."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta

DamageType = Literal["surface", "cut", "chop", "pierce", "thrust", "impact", "flanged"]
Requirement = Annotated[str, Meta(pattern=r"^[^:]+:\d{1,3}$")]
Positive = Annotated[int, Meta(ge=1, le=10_000)]
Amount = Annotated[int, Meta(ge=0, le=10_000)]


def levels_in(requirements: Iterable[str]) -> dict[str, int]:
    """Read skills and their least levels, each written as "mathematics:10"."""
    return {skill: int(least) for skill, least in (entry.split(":") for entry in requirements)}
