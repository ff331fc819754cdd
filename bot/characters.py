"""Lasting characters."""

from bot.encounters import Encounters
from bot.store.database import Database


class Characters:
    def __init__(self, database: Database, encounters: Encounters) -> None:
        self._database = database
        self._encounters = encounters
