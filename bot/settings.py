"""Settings, from the environment or a `.env` file in the working folder."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

_LOOPBACK = "127.0.0.1"


class BadSetting(Exception):
    """The text names the setting and says what it should be."""


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    token: str = field(default="", repr=False)
    metrics_port: int | None = None
    metrics_host: str = _LOOPBACK

    @classmethod
    def load(cls) -> "Settings":
        """Read the settings. The environment wins over `.env`."""
        try:
            written = dotenv_values(".env", encoding="utf-8-sig")
        except (OSError, UnicodeError):
            raise BadSetting("I cannot read .env. Save it as UTF-8, where this user may read it.") from None
        values = {name: value.strip() for name, value in {**written, **os.environ}.items() if value}
        url = values.get("LANISTA_DATABASE_URL") or sqlite_url(user_data_path("lanista") / "lanista.db")
        port = values.get("LANISTA_METRICS_PORT")
        if port and not (port.isdecimal() and 0 < int(port) < 2**16):
            raise BadSetting("LANISTA_METRICS_PORT must be a number from 1 to 65535, such as 9464.")
        return cls(
            database_url=url,
            token=values.get("DISCORD_TOKEN", ""),
            metrics_port=int(port) if port else None,
            metrics_host=values.get("LANISTA_METRICS_HOST") or _LOOPBACK,
        )


def sqlite_url(path: Path) -> str:
    return f"sqlite:///{path}"
