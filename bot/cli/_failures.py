"""How the subcommands that use the settings and the database report trouble."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError

from bot.cli import fail
from bot.runtime.outages import Unavailable
from bot.settings import BadSetting
from bot.store.connection.engines import Unusable

NEEDS_METRICS = 'LANISTA_METRICS_PORT needs an extra. In a clone of Lanista, run: pip install ".[metrics]"'


@contextmanager
def plain_failures(advice: str = "Check LANISTA_DATABASE_URL.") -> Iterator[None]:
    """Stop with a sentence, and no traceback, when a setting or a database is at fault."""
    try:
        yield
    except (BadSetting, Unusable) as fault:
        fail(str(fault))
    except Unavailable as outage:
        fail(f"{outage}\n{advice}")
    except DBAPIError as error:
        fail(f"The database refused: {error.orig}\n{advice}")
