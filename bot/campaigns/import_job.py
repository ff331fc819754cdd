"""Work out what a file would make of a campaign. Checking dice can take seconds, so a worker does this."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.campaigns import differences, table_files
from bot.campaigns import files as campaign_files
from bot.campaigns.differences import Difference
from bot.campaigns.files import Contents, Member
from bot.files import json_files
from bot.model.campaign import Campaign
from rules.fight.system import AnySystem
from rules.refusal import Refusal
from rules.sheets.paths import flatten, write
from rules.tables import Tables


class Proposal(NamedTuple):
    """The campaign's file as it would be. One that is not `whole` changes nothing but homebrew."""

    file: bytes
    differences: list[Difference]
    whole: bool
    skipped: str = ""

    @property
    def replaces(self) -> bool:
        return any(difference.fate != "added" for difference in self.differences)


def propose(current: bytes, name: str, content: bytes) -> Proposal:
    """Return what `content`, a table or a whole campaign, makes of the campaign whose file is `current`."""
    before = campaign_files.load(current)
    whole = json_files.is_json(content)
    try:
        after = _restored(before, content) if whole else _with_homebrew(before, name, content)
    except Refusal as refusal:
        # Its subclasses cannot be sent between processes.
        raise Refusal(str(refusal)) from None
    old_tables = before.tables() if before.system is after.system else after.system.tables
    found = [
        *differences.between("settings", flatten(before.settings), flatten(after.settings)),
        *differences.in_tables(after.system, old_tables, after.tables()),
        *(_in_party(before.members, after.members) if whole else ()),
    ]
    skipped = "" if whole else table_files.skipped(_campaign(before), name, content)
    return Proposal(campaign_files.write(after), found, whole, skipped)


def _campaign(contents: Contents) -> Campaign:
    return Campaign(0, 0, contents.settings.name, contents.system, contents.tables())


def _restored(before: Contents, content: bytes) -> Contents:
    after = campaign_files.read(content)
    if after.system is not before.system and (before.members or before.homebrew):
        raise Refusal(
            f"That file plays {after.system.name}, and {before.settings.name} has {before.system.name} "
            f"characters or homebrew. Make room for it with /campaign setup system:{after.system.id}."
        )
    return after


def _with_homebrew(before: Contents, name: str, content: bytes) -> Contents:
    campaign = _campaign(before)
    own, tables = table_files.read(campaign, name, content)
    for member in before.members:
        fault = _fault(campaign.system, tables, member)
        if fault and not _fault(campaign.system, campaign.tables, member):
            raise Refusal(f"That would break the sheet of {member.sheet.name}, so change that first. {fault}")
    return before._replace(homebrew=own)


def _fault(system: AnySystem, tables: Tables[Any], member: Member) -> str:
    try:
        system.check_sheet(tables, member.sheet)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _in_party(before: Sequence[Member], after: Sequence[Member]) -> list[Difference]:
    old, new = (
        {m.key: flatten(m.sheet) | {"active": write(m.active)} for m in party} for party in (before, after)
    )
    found = []
    for key, sheet in (old | new).items():
        found += differences.between(f"character {sheet['name']}", old.get(key), new.get(key))
    return found
