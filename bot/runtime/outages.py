"""The error for a database that is out of use for now. Timers and senders try again after it."""


class Unavailable(Exception):
    """The database is full, locked, read-only, unreachable or damaged. The next attempt may well work."""

    def __init__(self, state: str, cause: BaseException) -> None:
        super().__init__(f"The database is {state}: {str(cause) or 'it did not answer in time'}")
        self.state = state
