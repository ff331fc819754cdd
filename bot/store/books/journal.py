"""The writes with which Lanista keeps a campaign's journal. Each joins the transaction of the deed."""

import re
from collections import Counter
from typing import Literal

from sqlalchemy import Delete, Update

from bot.model.encounter import PUBLIC_READER, Encounter
from bot.model.journal import Died, Fought, JournalEntry, Milestone
from bot.store.connection.database import Write
from bot.store.schema import campaign_lines
from bot.store.shelves import JOURNAL, Line
from bot.store.shelves.shelf import CampaignKey, Keeper
from rules.fight.state import FLED, Fight, Fighter
from rules.fight.targets import plural
from rules.refusal import Refusal

THE_BOT = 0
AUTOMATIC_KEPT = 2000


def entering(campaign: Keeper, what: Milestone | str, *, secret: bool = False) -> list[Write]:
    """Return the writes that add an automatic entry. Unless it is `secret`, every player can read it."""
    text, milestone = (what, None) if isinstance(what, str) else ("", what)
    return [
        JOURNAL.adding(campaign, THE_BOT, JournalEntry(text, milestone, secret)),
        JOURNAL.trimming_own(campaign, THE_BOT, AUTOMATIC_KEPT),
    ]


def replacing(campaign: Keeper, line: Line[JournalEntry], entry: JournalEntry | None) -> Write:
    """Return the write that gives a line a new entry, or deletes it.

    A deleted line's number can be given out again, so the line is known by its author and time too.
    """
    if entry:
        write = JOURNAL.rewriting(campaign, line._replace(body=entry))
    else:
        write = JOURNAL.deleting(campaign, line.number)
    assert isinstance(write.statement, Update | Delete)
    same = write.statement.where(campaign_lines.c.user_id == line.user_id, campaign_lines.c.at == line.at)
    return Write(same, otherwise=gone())


def gone() -> Refusal:
    return Refusal("That entry has been changed or deleted. See /journal.")


def of_finished(encounter: Encounter) -> list[Write]:
    """Return the writes that enter a fight and its deaths, as the players saw them. Practice leaves none."""
    setup, guild_id, outcome = encounter.setup, encounter.place.guild_id, encounter.fight.outcome
    if setup.throwaway or not (outcome and guild_id and setup.campaign_id):
        return []
    fight = encounter.known_to(PUBLIC_READER).fight
    party = [f for f in fight.fighters.values() if f.is_lasting and not f.is_stranger]
    milestones: list[Milestone] = [Died(f.name) for f in party if f.is_dead and not setup.mercy]
    if party and (fight.round or outcome.winner):
        kinds = {template.sheet.name.casefold() for template in encounter.tables.templates.values()}
        milestones.insert(0, _fought(fight, party, outcome.winner, kinds))
    campaign = CampaignKey(setup.campaign_id, guild_id)
    return [write for milestone in milestones for write in entering(campaign, milestone)]


def _fought(fight: Fight[Fighter], party: list[Fighter], winner: str | None, kinds: set[str]) -> Fought:
    sides = {fighter.side for fighter in party}
    foes = [f for f in fight.present() if not (f.side in sides or f.is_stranger)]
    return Fought(
        party=tuple(fighter.name for fighter in party),
        named=tuple(foe.name for foe in foes if not _kind(foe, kinds)),
        foes=dict(Counter(filter(None, (_kind(foe, kinds) for foe in foes)))),
        result=_result(party, winner),
        rounds=fight.round,
    )


def _kind(foe: Fighter, kinds: set[str]) -> str:
    """Return "Orc" for "Orc 2", and nothing for a name of its own, which is none of the game's `kinds`."""
    kind = re.sub(r" \d+$", "", foe.name)
    is_common = kind != foe.name or kind.casefold() in kinds
    return kind if is_common and foe.character is None and plural(kind) == foe.group else ""


def _result(party: list[Fighter], winner: str | None) -> Literal["won", "lost", "fled", "undecided"]:
    if winner is None:
        return "undecided"
    if any(fighter.side == winner for fighter in party):
        return "won"
    return "fled" if any(fighter.gone == FLED for fighter in party) else "lost"
