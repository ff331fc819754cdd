"""Notice a SQLite file that is deleted, moved or replaced under the bot, and save what can be saved."""

import asyncio
import os
import secrets
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

from bot.runtime import clock
from bot.runtime.outages import Unavailable
from bot.store.connection.engines import SECONDS_TO_WAIT, Unusable, outages

_SECONDS_BETWEEN_CHECKS = 1
_USER_VERSION_OFFSET = 60  # https://www.sqlite.org/fileformat.html#the_database_header


class FileWatch:
    """Close this after the database: closing any handle on a file drops the process's POSIX locks on it."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._one_reader = threading.Lock()
        with outages():
            self._handle = file.open("rb", buffering=0)
            self._identity = os.fstat(self._handle.fileno())
            self._connection = sqlite3.connect(file, timeout=SECONDS_TO_WAIT, isolation_level=None)
            # A file that is copied over this one keeps its identity, but not this mark in its header.
            mark = secrets.randbits(31)
            self._connection.executescript(f"PRAGMA user_version = {mark}; PRAGMA wal_checkpoint")
        # A long read elsewhere, such as a backup, keeps the new mark out of the file for a while.
        self._marks = {mark.to_bytes(4), self._mark()}

    def close(self) -> None:
        self._connection.close()
        self._handle.close()

    def check(self) -> None:
        """Raise `Unavailable` unless the file is the one that the bot began with."""
        if self._is_gone() or self._mark() not in self._marks:
            raise Unavailable("missing", FileNotFoundError(f"{self._file} was removed or replaced"))

    async def keep(self) -> None:
        """Return once the file is no longer the one that the bot began with."""
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
            try:
                self.check()
            except Unavailable:
                return

    def rescue(self) -> None:
        """If the file has changed, save what was played, and raise `Unusable` to say what to do next."""
        if self._is_gone():
            saved = self._file.with_name(f"{self._file.stem}-rescued-{clock.now()}.db")
            with outages():
                saved.parent.mkdir(parents=True, exist_ok=True)
                saved.touch(mode=0o600)
                with closing(sqlite3.connect(saved)) as copy:
                    self._connection.backup(copy)
                # SQLite would play the old file's log into whatever has its name at the next start.
                self._connection.executescript("PRAGMA wal_checkpoint(TRUNCATE)")
            raise Unusable(
                f"{self._file} was removed or replaced while Lanista was running, so it has stopped. "
                "Everything that was played is saved. To go on from there, run: "
                f'lanista restore --replace "{saved}"'
            )
        if self._mark() not in self._marks:
            raise Unusable(
                f"{self._file} was overwritten while Lanista was running, so it has stopped. The file may "
                "be a mix of both. Move it aside, with its -wal and -shm files, and run `lanista restore`."
            )

    def _is_gone(self) -> bool:
        try:
            return not os.path.samestat(self._identity, self._file.stat())
        except FileNotFoundError:
            return True

    def _mark(self) -> bytes:
        with self._one_reader:
            self._handle.seek(_USER_VERSION_OFFSET)
            return self._handle.read(4)
