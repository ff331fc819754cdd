"""Work out what a file would make of a campaign. Checking dice can take seconds, so a worker does this."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.campaigns import differences, table_files
from bot.campaigns import files as campaign_files
from bot.campaigns.differences import Difference
from bot.campaigns.files import NO_PARTY, Contents, Member
from bot.campaigns.moving.manifest import CARRIED
from bot.files import json_files
from bot.model.npc import NpcCopy
from bot.model.party import PartyCopy
from rules.fight.system import AnySystem
from rules.refusal import Refusal
from rules.sheets.paths import flatten, write
from rules.sheets.sheet import Sheet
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
        *(_in_the_rest(before, after) if whole else ()),
    ]
    skipped = "" if whole else table_files.skipped(before.campaign(), name, content)
    return Proposal(campaign_files.write(after), found, whole, skipped)


def _restored(before: Contents, content: bytes) -> Contents:
    after = campaign_files.read(content)
    if after.system is not before.system and (before.members or before.npcs or before.homebrew):
        raise Refusal(
            f"That file plays {after.system.name}, and {before.settings.name} has {before.system.name} "
            f"characters or homebrew. Make room for it with /campaign setup system:{after.system.id}."
        )
    if after.npcs is None:
        _require_fit(before, after.tables(), [npc.sheet for npc in before.npcs or ()])
        after = after._replace(npcs=before.npcs)
    if after.party is None:
        places = {member.key: member.in_party for member in before.members}
        members = [member._replace(in_party=places.get(member.key, 0)) for member in after.members]
        after = after._replace(members=members, party=before.party)
    return after


def _with_homebrew(before: Contents, name: str, content: bytes) -> Contents:
    own, tables = table_files.read(before.campaign(), name, content)
    _require_fit(before, tables, [*(m.sheet for m in before.members), *(n.sheet for n in before.npcs or ())])
    return before._replace(homebrew=own)


def _require_fit(before: Contents, tables: Tables[Any], sheets: Sequence[Sheet]) -> None:
    """Refuse new `tables` that would break a sheet which stays."""
    for sheet in sheets:
        fault = _fault(before.system, tables, sheet)
        if fault and not _fault(before.system, before.tables(), sheet):
            raise Refusal(f"That would break the sheet of {sheet.name}, so change that first. {fault}")


def _fault(system: AnySystem, tables: Tables[Any], sheet: Sheet) -> str:
    try:
        system.check_sheet(tables, sheet)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _in_the_rest(before: Contents, after: Contents) -> list[Difference]:
    found = [
        *_in_party(before.members, after.members),
        *differences.between("party", *(_shared(contents.party or NO_PARTY) for contents in (before, after))),
        *_in_npcs(before.npcs or (), after.npcs or ()),
    ]
    for section, documents in after.cargo.items():
        found += CARRIED[section].differences(before.cargo.get(section, {}), documents)
    return found


def _shared(party: PartyCopy) -> dict[str, str]:
    held = {f"prisoner {p.name} ({p.id})": "questioned" if p.questioned else "held" for p in party.prisoners}
    return flatten(replace(party, prisoners=[])) | held


def _in_party(before: Sequence[Member], after: Sequence[Member]) -> list[Difference]:
    old, new = (
        {
            m.key: flatten(m.sheet) | {"active": write(m.active), "in_party": write(bool(m.in_party))}
            for m in party
        }
        for party in (before, after)
    )
    found = []
    for key, sheet in (old | new).items():
        found += differences.between(f"character {sheet['name']}", old.get(key), new.get(key))
    return found


def _in_npcs(before: Sequence[NpcCopy], after: Sequence[NpcCopy]) -> list[Difference]:
    old, new = ({npc.key: _fields_of(npc) for npc in npcs} for npcs in (before, after))
    found = []
    for key, npc in (old | new).items():
        found += differences.between(f"NPC {npc['name']}", old.get(key), new.get(key))
    return found


def _fields_of(npc: NpcCopy) -> dict[str, str]:
    profile = {f"profile.{field}": text for field, text in flatten(npc.profile).items()}
    return flatten(npc.sheet) | profile | {"met": write(npc.met)}
