"""The options in a PostgreSQL URL that asyncpg does not read. Hosting services hand out several."""

from typing import Any

from sqlalchemy import URL

# The server sends these probes, which keep a connection open through a firewall as the client's would.
_KEEPALIVES = ("keepalives_idle", "keepalives_interval", "keepalives_count")
_NUMBERS = ("connect_timeout", *_KEEPALIVES)
_HARMLESS = {
    "channel_binding": ("disable", "prefer"),
    "keepalives": ("1",),
    "gssencmode": ("disable", "prefer"),
    "sslcompression": ("0",),
    "sslsni": ("1",),
    "load_balance_hosts": ("disable",),
}
_UNSUPPORTED = ("hostaddr", "require_auth", "requirepeer", "fallback_application_name", "pgbouncer")


def fault_in(address: URL) -> str | None:
    """Return what is wrong with a URL's options, if anything is."""
    for name, values in address.normalized_query.items():
        value = values[-1]
        if name in _NUMBERS and not (value.isascii() and value.isdecimal() and len(value) <= 4):
            return f"In the database URL, {name} must be a whole number below 10,000."
        if name in _UNSUPPORTED or (name in _HARMLESS and value not in _HARMLESS[name]):
            return f"Lanista cannot do what {name} asks for in the database URL. Take it out."
    return None


def connect_arguments(address: URL) -> dict[str, Any]:
    """Return asyncpg's arguments for a URL that has no fault."""
    given = {name: values[-1] for name, values in address.normalized_query.items()}
    # asyncpg reads the rest itself, such as sslmode.
    rest = address.difference_update_query([*_NUMBERS, *_HARMLESS])
    arguments: dict[str, Any] = {
        "dsn": rest.render_as_string(hide_password=False),
        "server_settings": {f"tcp_{name}": given[name] for name in _KEEPALIVES if name in given},
    }
    if "connect_timeout" in given:
        arguments["timeout"] = int(given["connect_timeout"]) or None  # Nought means no limit.
    return arguments
