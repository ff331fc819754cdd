"""Settings, from the environment or a `.env` file in the working folder."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path


@dataclass(frozen=True)
class Settings:
    database_url: str
    token: str = field(default="", repr=False)

    @classmethod
    def load(cls) -> "Settings":
        """Read the settings. The environment wins over `.env`."""
        values = {**dotenv_values(".env", encoding="utf-8-sig"), **os.environ}
        url = values.get("LANISTA_DATABASE_URL") or sqlite_url(user_data_path("lanista") / "lanista.db")
        return cls(database_url=url, token=(values.get("DISCORD_TOKEN") or "").strip())


def sqlite_url(path: Path) -> str:
    return f"sqlite:///{path}"
