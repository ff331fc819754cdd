"""Who may learn of something."""

from enum import StrEnum


class Audience(StrEnum):
    """Everyone, whoever runs the fighter concerned, or only the GM, who may learn of all."""

    PUBLIC = "public"
    PLAYER = "player"
    GM = "gm"
