"""The database's tables. Binary columns hold documents: see `documents`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

# Small facts that the bot keeps about itself, such as which commands Discord was last sent.
facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# Each set of rule tables that a fight has started with, stored once.
rule_tables = Table(
    "rule_tables",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("document", LargeBinary, nullable=False),
)

encounters = Table(
    "encounters",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, index=True),
    Column("channel_id", BigInteger, nullable=False, index=True),
    # The channel again, until the fight ends: being unique, it allows one live fight per channel.
    Column("live_in", BigInteger, unique=True),
    Column("campaign_id", BigInteger, index=True),
    Column("system", Text, nullable=False),
    Column("tables_hash", Text, ForeignKey("rule_tables.hash"), nullable=False),
    Column("setup", LargeBinary, nullable=False),
    Column("ended_at", BigInteger, index=True),
)

# One row per intent, with the state it led to. The newest row is the fight as it stands, so the
# primary key is the revision check: of two writers with the same revision, the second fails.
log = Table(
    "log",
    metadata,
    Column("encounter_id", BigInteger, ForeignKey("encounters.id", ondelete="CASCADE"), primary_key=True),
    Column("revision", Integer, primary_key=True, autoincrement=False),
    Column("cause", Text, nullable=False, unique=True),
    Column("user_id", BigInteger, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("entry", LargeBinary, nullable=False),
    Column("state", LargeBinary),
    Column("deadline", BigInteger),
    Column("unsent", Boolean, nullable=False),
)
Index(
    "ix_log_unsent",
    log.c.encounter_id,
    log.c.revision,
    sqlite_where=text("unsent = 1"),
    postgresql_where=text("unsent"),
)

# The message of a fight that is kept up to date: its lobby, or the newest that says who is awaited.
live_messages = Table(
    "live_messages",
    metadata,
    Column("encounter_id", BigInteger, ForeignKey("encounters.id", ondelete="CASCADE"), primary_key=True),
    Column("message_id", BigInteger, nullable=False),
    Column("posted_at", Integer, nullable=False),
    Column("true_at", Integer, nullable=False),
    Column("digest", Text, nullable=False),
)

# A server's default campaign has the server's id, and may have no row, so nothing refers to this table.
campaigns = Table(
    "campaigns",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("document", LargeBinary, nullable=False),
    # The campaign's clock: a column of its own, so that a rest can add to it in the rest's transaction.
    Column("minutes", BigInteger, nullable=False, server_default="0"),
)

# The channels and categories that play in another campaign than their server's default.
campaign_channels = Table(
    "campaign_channels",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("campaign_id", BigInteger, nullable=False),
)

# What a campaign has changed in one of its system's tables, or added to it.
homebrew = Table(
    "homebrew",
    metadata,
    Column("campaign_id", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("document", LargeBinary, nullable=False),
)

# Each map that a campaign has, stored once and without its name.
maps = Table(
    "maps",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("document", LargeBinary, nullable=False),
)

# The pictures of imported maps, as WebP.
map_pictures = Table(
    "map_pictures",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

campaign_maps = Table(
    "campaign_maps",
    metadata,
    Column("campaign_id", BigInteger, primary_key=True, autoincrement=False),
    Column("id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("map_hash", Text, ForeignKey("maps.hash"), nullable=False),
    Column("picture_hash", Text, ForeignKey("map_pictures.hash"), index=True),
)

# What else a campaign keeps, such as its party and its shop. `shelves` lists the kinds.
campaign_documents = Table(
    "campaign_documents",
    metadata,
    Column("campaign_id", BigInteger, primary_key=True, autoincrement=False),
    Column("kind", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("revision", Integer, nullable=False),
    Column("document", LargeBinary, nullable=False),
)

# The numbered lines of a campaign's books, such as its ledger.
campaign_lines = Table(
    "campaign_lines",
    metadata,
    Column("campaign_id", BigInteger, primary_key=True, autoincrement=False),
    Column("kind", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("at", BigInteger, nullable=False),
    Column("document", LargeBinary, nullable=False),
)

# One party's play of an adventure. `state` is how far it has come.
adventures = Table(
    "adventures",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, index=True),
    Column("channel_id", BigInteger, nullable=False),
    # The channel again, until the adventure ends.
    Column("live_in", BigInteger, unique=True),
    Column("campaign_id", BigInteger, index=True),
    Column("system", Text, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("touched_at", BigInteger, nullable=False),
    Column("deadline", BigInteger),
    # Its scene is still to be posted while `posted` is behind `step`.
    Column("step", Integer, nullable=False),
    Column("posted", Integer, nullable=False),
)

# The text that a play began with. It has a row of its own, or SQLite would write it again at every step.
adventure_scripts = Table(
    "adventure_scripts",
    metadata,
    Column("run_id", BigInteger, ForeignKey("adventures.id", ondelete="CASCADE"), primary_key=True),
    Column("script", LargeBinary, nullable=False),
)

# While an encounter has claimed a character, the sheet in that encounter is the true one.
characters = Table(
    "characters",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("campaign_id", BigInteger, nullable=False),
    Column("owner_id", BigInteger, nullable=False, index=True),
    Column("folded_name", Text, nullable=False),
    Column("system", Text, nullable=False),
    Column("sheet", LargeBinary, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("claimed_by", BigInteger, ForeignKey("encounters.id", ondelete="SET NULL"), index=True),
    # The id of the interaction that last made it active. An owner's highest is their active character.
    Column("chosen", BigInteger, nullable=False),
    UniqueConstraint("campaign_id", "owner_id", "folded_name"),
)

# What an NPC has besides its row of `characters`, which has the same id and the owner 0.
# That is no foreign key, so that the GM's notes outlast a sheet that has to be set aside.
npcs = Table(
    "npcs",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("campaign_id", BigInteger, nullable=False, index=True),
    Column("profile", LargeBinary, nullable=False),
    Column("met", Boolean, nullable=False),
)

macros = Table(
    "macros",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, primary_key=True),
    Column("dice", Text, nullable=False),
)

# What a person has yet to confirm or reveal, such as an import, kept here so that its button survives.
pending = Table(
    "pending",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger),
    Column("user_id", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
    Column("document", LargeBinary, nullable=False),
)

# The servers that have removed the bot, and when.
departures = Table(
    "departures",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
)

# Documents that could not be read, kept whole for whoever runs the bot to mend.
set_aside = Table(
    "set_aside",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("what", Text, nullable=False),
    Column("guild_id", BigInteger),
    Column("campaign_id", BigInteger),
    Column("user_id", BigInteger),
    Column("at", BigInteger, nullable=False),
    Column("reason", Text, nullable=False),
    Column("document", LargeBinary, nullable=False),
)
