"""The kinds of value that several tables hold."""

from typing import Annotated, Literal

from msgspec import Meta

DamageType = Literal["surface", "cut", "chop", "pierce", "thrust", "impact", "flanged"]
Requirement = Annotated[str, Meta(pattern=r"^[^:]+:\d{1,3}$")]
Positive = Annotated[int, Meta(ge=1, le=10_000)]
Amount = Annotated[int, Meta(ge=0, le=10_000)]
