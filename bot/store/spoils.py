"""Forget the spoils of fights that are themselves forgotten."""

from sqlalchemy import String, cast, select

from bot.model.campaign import Campaign
from bot.store.connection.database import Write
from bot.store.schema import campaign_documents, encounters
from bot.store.shelves import SPOILS


def dropping_stale(campaign: Campaign) -> Write:
    fights = select(cast(encounters.c.id, String)).where(encounters.c.campaign_id == campaign.id)
    spoils = campaign_documents.delete().filter_by(campaign_id=campaign.id, kind=SPOILS.kind)
    return Write(spoils.where(campaign_documents.c.id.not_in(fights)))
