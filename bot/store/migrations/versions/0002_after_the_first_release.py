"""Add the tables that the first release lacked, and compare characters' names in the new way."""

import msgspec
import sqlalchemy as sa
from alembic import op

from rules.namesakes import identity

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _create_set_aside()
    _create_maps()
    _create_npcs()
    _create_shelves()
    _create_live_messages()
    _create_adventures()
    _fold_names_again()


def _create_set_aside() -> None:
    op.create_table(
        "set_aside",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("what", sa.Text(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=True),
        sa.Column("campaign_id", sa.BigInteger(), nullable=True),
        sa.Column("user_id", sa.BigInteger(), nullable=True),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("document", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("hash", name=op.f("pk_set_aside")),
    )


def _create_maps() -> None:
    for table, column in (("maps", "document"), ("map_pictures", "content")):
        op.create_table(
            table,
            sa.Column("hash", sa.Text(), nullable=False),
            sa.Column(column, sa.LargeBinary(), nullable=False),
            sa.PrimaryKeyConstraint("hash", name=op.f(f"pk_{table}")),
        )
    op.create_table(
        "campaign_maps",
        sa.Column("campaign_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("map_hash", sa.Text(), nullable=False),
        sa.Column("picture_hash", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["map_hash"], ["maps.hash"], name=op.f("fk_campaign_maps_map_hash")),
        sa.ForeignKeyConstraint(
            ["picture_hash"], ["map_pictures.hash"], name=op.f("fk_campaign_maps_picture_hash")
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name=op.f("pk_campaign_maps")),
    )
    for column in ("guild_id", "picture_hash"):
        op.create_index(op.f(f"ix_campaign_maps_{column}"), "campaign_maps", [column])


def _create_npcs() -> None:
    op.create_table(
        "npcs",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("campaign_id", sa.BigInteger(), nullable=False),
        sa.Column("profile", sa.LargeBinary(), nullable=False),
        sa.Column("met", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_npcs")),
    )
    for column in ("guild_id", "campaign_id"):
        op.create_index(op.f(f"ix_npcs_{column}"), "npcs", [column])


def _create_shelves() -> None:
    op.create_table(
        "campaign_documents",
        sa.Column("campaign_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("document", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("campaign_id", "kind", "id", name=op.f("pk_campaign_documents")),
    )
    op.create_index(op.f("ix_campaign_documents_guild_id"), "campaign_documents", ["guild_id"])
    op.create_table(
        "campaign_lines",
        sa.Column("campaign_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("document", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("campaign_id", "kind", "number", name=op.f("pk_campaign_lines")),
    )
    for column in ("guild_id", "user_id"):
        op.create_index(op.f(f"ix_campaign_lines_{column}"), "campaign_lines", [column])


class _Named(msgspec.Struct):
    name: str


class _Sheet(msgspec.Struct):
    body: _Named


def _create_live_messages() -> None:
    op.create_table(
        "live_messages",
        sa.Column("encounter_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.Column("posted_at", sa.Integer(), nullable=False),
        sa.Column("true_at", sa.Integer(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["encounter_id"],
            ["encounters.id"],
            name=op.f("fk_live_messages_encounter_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("encounter_id", name=op.f("pk_live_messages")),
    )


def _create_adventures() -> None:
    op.create_table(
        "adventures",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=True),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("live_in", sa.BigInteger(), nullable=True),
        sa.Column("campaign_id", sa.BigInteger(), nullable=True),
        sa.Column("system", sa.Text(), nullable=False),
        sa.Column("state", sa.LargeBinary(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("touched_at", sa.BigInteger(), nullable=False),
        sa.Column("deadline", sa.BigInteger(), nullable=True),
        sa.Column("step", sa.Integer(), nullable=False),
        sa.Column("posted", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_adventures")),
        sa.UniqueConstraint("live_in", name=op.f("uq_adventures_live_in")),
    )
    op.create_index(op.f("ix_adventures_campaign_id"), "adventures", ["campaign_id"])
    op.create_index(op.f("ix_adventures_guild_id"), "adventures", ["guild_id"])
    op.create_table(
        "adventure_scripts",
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("script", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["adventures.id"], name=op.f("fk_adventure_scripts_run_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", name=op.f("pk_adventure_scripts")),
    )


def _fold_names_again() -> None:
    """A character keeps its old folded name if its sheet cannot be read, or the new one is taken."""
    connection = op.get_bind()
    characters = sa.Table("characters", sa.MetaData(), autoload_with=connection)
    rows = connection.execute(sa.select(characters).order_by(characters.c.id)).all()
    taken = {(row.campaign_id, row.owner_id, row.folded_name) for row in rows}
    for row in rows:
        try:
            name = identity(msgspec.json.decode(row.sheet, type=_Sheet).body.name)
        except (msgspec.DecodeError, UnicodeError):
            continue
        if (row.campaign_id, row.owner_id, name) not in taken:
            taken.remove((row.campaign_id, row.owner_id, row.folded_name))
            taken.add((row.campaign_id, row.owner_id, name))
            connection.execute(characters.update().where(characters.c.id == row.id).values(folded_name=name))
