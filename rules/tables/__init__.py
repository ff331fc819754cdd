"""A game's tables: their shape, the rows that ship, and a campaign's own."""

from rules.tables.rows import Number, Row, S, Scenario, Seat, TableFault, Tables, Template, load_tables

__all__ = ["Number", "Row", "S", "Scenario", "Seat", "TableFault", "Tables", "Template", "load_tables"]
